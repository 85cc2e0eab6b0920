//! Stand-ins for the kernels that `cuda-tex` itself copies with, so that the fake runs the same
//! routes as a GPU. Each checks what its kernel needs of its arguments, and moves whole rows.

use cuda_fake::{Gpu, Launch};

pub(super) fn install(gpu: &Gpu) {
    gpu.stand_in("cuda_tex_copy_rows", copy_rows);
    gpu.stand_in("cuda_tex_copy_tile", copy_tile);
    gpu.stand_in("cuda_tex_rearrange", rearrange);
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

/// Calls `visit` with the offsets, one for each stride, of every step of `loops`.
fn for_each_step<const N: usize>(
    loops: &[([i64; N], i64)],
    start: [i64; N],
    visit: &mut impl FnMut([i64; N]),
) {
    let Some((&(strides, count), inner)) = loops.split_last() else { return visit(start) };
    let mut at = start;
    for _ in 0..count {
        for_each_step(inner, at, visit);
        for end in 0..N {
            at[end] += strides[end];
        }
    }
}

/// The longest runs that cover `bytes` at each step of `loops`: their offsets and their length.
fn runs(loops: impl Iterator<Item = (i64, i64)>, mut bytes: i64) -> (Vec<i64>, usize) {
    let mut loops = Vec::from_iter(loops.filter(|&(stride, count)| stride != 0 && count > 1));
    let lowest = loops.iter().map(|(stride, count)| stride.min(&0) * (count - 1)).sum();
    loops.sort_by_key(|(stride, _)| stride.abs());
    let (mut outer, mut offsets) = (Vec::new(), Vec::new());
    for (stride, count) in loops {
        match stride.abs() == bytes && outer.is_empty() {
            true => bytes *= count,
            false => outer.push(([stride.abs()], count)),
        }
    }
    for_each_step(&outer, [lowest], &mut |[offset]| offsets.push(offset));
    (offsets, bytes as usize)
}

fn rearrange(launch: &Launch<'_>) {
    let words = launch.arg::<[i64; 17]>(0);
    let loops = [2, 5, 8, 11].map(|at| ([words[at], words[at + 1]], words[at + 2]));
    let [run_bytes, alpha_bytes] = bytemuck::cast::<_, [u32; 2]>(words[16]).map(|it| it as usize);
    let alpha = &bytemuck::cast_slice(&words[14..16])[..alpha_bytes];
    let [word_bytes, across, down, steps_down] =
        [1, 2, 3, 4].map(|at| i64::from(launch.arg::<u32>(at)));
    let ([width, height, _], [channels, x, y, z]) =
        (launch.block().map(i64::from), loops.map(|it| it.1));
    let [steps_x, steps_y] = if steps_down == 0 { [8, 1] } else { [1, 8] };
    assert!(across * width * steps_x >= x && down * height * steps_y >= y);
    assert_eq!(i64::from(launch.grid()[0]), across * down * z);
    let strides = loops.iter().filter(|it| it.1 > 1).flat_map(|it| it.0);
    let numbers = [words[0], words[1], run_bytes as i64, alpha_bytes as i64];
    assert!(strides.chain(numbers).all(|number| number % word_bytes == 0));

    // Each end is mirrored from its lowest byte on, and crosses to the fake in whole runs.
    let stored_bytes = channels as usize * run_bytes;
    let end = |end: usize, loops: &[([i64; 2], i64)], bytes: usize| {
        let (offsets, bytes) = runs(loops.iter().map(|it| (it.0[end], it.1)), bytes as i64);
        let (lowest, highest) = (offsets[0], offsets[offsets.len() - 1]);
        let runs =
            offsets.into_iter().map(move |at| (at - lowest) as usize).map(move |at| at..at + bytes);
        let memory = launch.at::<u8>((words[end] + lowest) as u64);
        (memory, vec![0; (highest - lowest) as usize + bytes], runs, -lowest)
    };
    let (source, mut read, read_runs, first_read) = end(0, &loops, run_bytes);
    let (destination, mut written, written_runs, first_written) = match alpha_bytes {
        0 => end(1, &loops, run_bytes),
        _ => end(1, &loops[1..], stored_bytes + alpha_bytes),
    };
    read_runs.for_each(|run| source.read_into(run.start, &mut read[run]));
    for_each_step(&loops, [first_read, first_written], &mut |[from, to]| {
        written[to as usize..][..run_bytes].copy_from_slice(&read[from as usize..][..run_bytes]);
    });
    if alpha_bytes > 0 {
        for_each_step(&loops[1..], [0, first_written], &mut |[_, to]| {
            written[to as usize + stored_bytes..][..alpha_bytes].copy_from_slice(alpha);
        });
    }
    written_runs.for_each(|run| destination.write(run.start, &written[run]));
}

#[cfg(test)]
mod tests {
    use crate::{Array, Context, HostView, HostViewMut, Pitched, Result};

    /// With no stand-ins, the fake runs kernels.ptx and checks each access.
    #[test]
    #[cfg_attr(miri, ignore = "too slow for Miri")]
    fn the_kernels_themselves_do_what_their_stand_ins_do() -> Result<()> {
        let gpu = cuda_fake::Gpu::new();
        let stream = &Context::with_driver(gpu.driver(), 0)?.stream()?;
        let extent @ [width, height] = [131, 109];
        let planes = Vec::from_iter((0..3 * width * height).map(|at| at as u16));
        let (planar, tall) =
            (HostView::planar(&planes, extent)?, HostView::planar(&planes, [height, width])?);
        for view in [planar, planar.flipped(0), tall.transposed(), planar.transposed().flipped(1)] {
            let view = view.with_alpha(7);
            let rows = Pitched::from_view(stream, view)?;
            assert!(rows.to_vec(stream)?.into_iter().eq(view.rows().flatten()));
            let mut back = vec![0; planes.len()];
            let to = HostViewMut::planar(&mut back, view.extent())?;
            stream.copy(&rows, &mut to.without_alpha())?;
            let back = HostView::planar(&back, view.extent())?.with_alpha(7);
            assert!(back.rows().flatten().eq(view.rows().flatten()));
        }
        let column = Pitched::from_slice(stream, [1, 4096], &planes[..4096])?;
        assert_eq!(column.to_vec(stream)?, planes[..4096]);
        let mut image = Array::zeroed(stream, [67, 33])?;
        image.region_mut([3, 0], [63, 33])?.fill(stream, 9_u16)?;
        let texels = image.to_vec(stream)?;
        assert!(
            texels.iter().enumerate().all(|(at, &it)| (it == 9) == (3..66).contains(&(at % 67)))
        );
        assert_eq!((gpu.violations(), gpu.calls_to("cuLaunchKernelEx")), (vec![], 12));
        Ok(())
    }
}
