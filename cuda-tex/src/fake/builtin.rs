//! Stand-ins for the kernels that `cuda-tex` itself copies with, so that the fake runs the same
//! routes as a GPU. Each checks what its kernel needs of its arguments, and moves whole rows.

use cuda_fake::{Gpu, Launch};

pub(super) fn install(gpu: &Gpu) {
    gpu.stand_in("cuda_tex_copy_rows", copy_rows);
    gpu.stand_in("cuda_tex_copy_tile", copy_tile);
}

fn threads(launch: &Launch<'_>, axis: usize) -> usize {
    launch.grid()[axis] as usize * launch.block()[axis] as usize
}

fn copy_rows(launch: &Launch<'_>) {
    let ends = [0, 1].map(|at| launch.arg::<[u64; 3]>(at));
    let [word_bytes, row_words, height, words] =
        [2, 3, 4, 5].map(|at| launch.arg::<u32>(at) as usize);
    assert!(threads(launch, 0) >= words && words % row_words == 0);
    let (starts, mut bytes) =
        (ends.map(|end| launch.at::<u8>(end[0])), vec![0; row_words * word_bytes]);
    for row in 0..words / row_words {
        let offsets = ends
            .map(|[_, pitch, slice]| row % height * pitch as usize + row / height * slice as usize);
        assert!(
            (0..2).all(|end| (ends[end][0] as usize + offsets[end]).is_multiple_of(word_bytes))
        );
        starts[0].read_into(offsets[0], &mut bytes);
        starts[1].write(offsets[1], &bytes);
    }
}

fn copy_tile(launch: &Launch<'_>) {
    let [lead_bytes, row_bytes, height] = [3, 4, 5].map(|at| launch.arg::<i32>(at) as usize);
    assert!(16 * threads(launch, 0) >= lead_bytes + row_bytes && threads(launch, 1) >= height);
    let pattern = launch.arg::<[u8; 16]>(2);
    let mut bytes = pattern.repeat(row_bytes / 16 + 2)[lead_bytes..][..row_bytes].to_vec();
    for (row, end) in (0..height).flat_map(|row| [(row, 0), (row, 1)]) {
        let [surface, start, pitch, corner] = launch.arg::<[u64; 4]>(end);
        let [x, y] = bytemuck::cast::<_, [u32; 2]>(corner).map(|at| at as usize);
        assert!(surface == 0 || x % 16 == lead_bytes);
        match (surface, start, end) {
            (0, 0, 0) => {}
            (0, _, 0) => launch.at(start).read_into(row * pitch as usize, &mut bytes),
            (0, _, _) => launch.at(start).write(row * pitch as usize, &bytes),
            (_, _, 0) => launch.surface_read_bytes(surface, [x, y + row, 0], &mut bytes),
            _ => launch.surface_write_bytes(surface, [x, y + row, 0], &bytes),
        }
    }
}
