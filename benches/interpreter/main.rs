//! Times the fake's interpreter, with every check on, and checks what it gives. It needs no GPU.
//!
//! `cargo bench --bench interpreter [-- WORD...]` runs the rows whose names have one of the words.

use std::hint::black_box;
use std::time::{Duration, Instant};

use cuda_tex::fake::Gpu;
use cuda_tex::{Array, Buffer, Float4, Grid, Module, Result, Sampler, Stream, Texel};

struct Bench {
    stream: Stream,
    module: Module,
}

/// The best of three runs, which a busy machine disturbs least.
fn best(mut run: impl FnMut() -> Result<()>) -> Result<Duration> {
    (0..3).try_fold(Duration::MAX, |best, _| {
        let start = Instant::now();
        run().map(|()| best.min(start.elapsed()))
    })
}

impl Bench {
    fn time(&self, mut launch: impl FnMut() -> Result<()>) -> Result<Duration> {
        self.stream.synchronize()?;
        best(|| launch().and_then(|()| self.stream.synchronize()))
    }

    fn product(&self, side: usize) -> Result<String> {
        let [a, b] =
            [7, 5].map(|period| Vec::from_iter((0..side * side).map(|i| (i % period) as f32)));
        let mut expected = vec![0.0; side * side];
        let plain = best(|| {
            let (a, b) = black_box((&a, &b));
            for (at, sum) in expected.iter_mut().enumerate() {
                *sum = (0..side).map(|k| a[at / side * side + k] * b[k * side + at % side]).sum();
            }
            Ok(())
        })?;
        let (a, b) = (Buffer::from_slice(&self.stream, &a)?, Buffer::from_slice(&self.stream, &b)?);
        let mut c = Buffer::<f32>::zeroed(&self.stream, side * side)?;
        let (kernel, grid) = (self.module.kernel("product")?, Grid::cover([side, side], [16, 16]));
        // SAFETY: the kernel stays inside the three matrices.
        let took = self
            .time(|| unsafe { kernel.launch(&self.stream, grid, (&a, &b, &mut c, side as i32)) })?;
        assert!(c.to_vec(&self.stream)? == expected);
        Ok(format!(
            "{took:.1?}, {:.1} times a plain loop's {plain:.1?}",
            took.div_duration_f64(plain)
        ))
    }

    fn warp<T: Texel>(&self, grey: T, sampler: Sampler, expected: f32) -> Result<String> {
        let extent @ [width, height] = [1920, 1080];
        let image = Array::from_slice(&self.stream, extent, &vec![grey; width * height])?
            .texture(sampler)?;
        let mut out = Buffer::<Float4>::zeroed(&self.stream, width * height)?;
        let (kernel, grid) = (self.module.kernel("warp")?, Grid::cover(extent, [16, 16]));
        let (size, turn) = (extent.map(|side| side as i32), [0.3_f32.cos(), 0.3_f32.sin()]);
        // SAFETY: the kernel writes one element of `out` for each pixel.
        let took = self.time(|| unsafe {
            kernel.launch(&self.stream, grid, (&image, &mut out, size, turn))
        })?;
        assert!(out.to_vec(&self.stream)?.iter().all(|pixel| pixel.x == expected));
        Ok(format!("{took:.1?}"))
    }

    fn saxpy(&self, count: usize) -> Result<String> {
        let x = Buffer::from_slice(&self.stream, &vec![1.0_f32; count])?;
        let mut y = Buffer::<f32>::zeroed(&self.stream, count)?;
        let (kernel, grid) = (self.module.kernel("saxpy")?, Grid::cover([count], [256]));
        // SAFETY: the kernel stays inside both buffers.
        let took = self.time(|| unsafe {
            kernel.launch(&self.stream, grid, (2.0_f32, &x, &mut y, count as i32))
        })?;
        assert!(y.to_vec(&self.stream)? == vec![6.0; count]);
        Ok(format!("{took:.1?}"))
    }

    fn total(&self, count: usize) -> Result<String> {
        let values = Buffer::from_slice(&self.stream, &vec![3_i32; count])?;
        let mut sums = Buffer::<i32>::zeroed(&self.stream, count.div_ceil(32))?;
        let (kernel, grid) = (self.module.kernel("total")?, Grid::cover([count], [32]));
        let took = self.time(|| {
            let mut ended = Buffer::<u32>::zeroed(&self.stream, 1)?;
            // SAFETY: the kernel writes one sum for each block, and the counter.
            unsafe {
                kernel.launch(&self.stream, grid, (&values, count as i32, &mut sums, &mut ended))
            }
        })?;
        assert_eq!(sums.to_vec(&self.stream)?[0], 3 * count as i32);
        Ok(format!("{took:.1?}"))
    }
}

fn main() -> Result<()> {
    let gpu = Gpu::new();
    let context = gpu.context()?;
    let bench =
        Bench { stream: context.stream()?, module: context.load_ptx(include_str!("kernels.ptx"))? };
    type Row = (&'static str, fn(&Bench) -> Result<String>);
    let rows: [Row; 8] = [
        ("tiled product, 128 x 128", |it| it.product(128)),
        ("tiled product, 400 x 400", |it| it.product(400)),
        ("bilinear warp, 1080p, u8 x 4", |it| {
            it.warp([255_u8; 4], Sampler::linear().unit_float(), 1.0)
        }),
        ("bilinear warp, 1080p, f32", |it| it.warp(0.7_f32, Sampler::linear(), 0.7)),
        ("bilinear warp, 1080p, f32 x 4", |it| it.warp([0.7_f32; 4], Sampler::linear(), 0.7)),
        ("saxpy, 100 elements", |it| it.saxpy(100)),
        ("saxpy, 4 million", |it| it.saxpy(4_000_000)),
        ("sum in the last of 31,250 blocks", |it| it.total(1_000_000)),
    ];
    let words = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    for (name, row) in rows {
        if words.is_empty() || words.iter().any(|word| name.contains(word)) {
            println!("| {name} | {} |", row(&bench)?);
        }
    }
    assert_eq!(gpu.violations(), []);
    Ok(())
}
