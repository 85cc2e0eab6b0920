//! `kernels.cu`, as safe calls and as stand-ins.

use std::time::Duration;

use cuda_tex::fake::{Gpu, Launch};
use cuda_tex::*;

/// The row kernels work on this many elements, at the start of the first row.
pub const ROW: usize = 5;

pub fn stand_in(gpu: &Gpu) {
    fn fetch_row(launch: &Launch<'_>, texture: u64, to: usize) {
        for i in 0..launch.arg::<u32>(to + 1) {
            let [texel, ..] = launch.sample_bits(texture, [i as f32, 0.0]);
            launch.pointer(to).set(i as usize, texel);
        }
    }
    fn read_row(launch: &Launch<'_>) -> impl Iterator<Item = (usize, u32)> {
        let row = launch.pointer(0).read(0, launch.arg::<u32>(2) as usize);
        row.into_iter().enumerate()
    }

    gpu.stand_in("linger", |_| {});
    gpu.stand_in("add", |launch| {
        let offset = launch.global::<u32>("offset").get(0);
        read_row(launch).for_each(|(i, from)| launch.pointer(1).set(i, from.wrapping_add(offset)));
    });
    gpu.stand_in("fetch", |launch| fetch_row(launch, launch.arg(0), 1));
    gpu.stand_in("fetch_bound", |launch| {
        fetch_row(launch, launch.global("bound").get(0), 0);
    });
    gpu.stand_in("fetch_ends", |launch| {
        for (i, y) in [0, launch.arg::<u32>(2) - 1].into_iter().enumerate() {
            launch.pointer(1).set(i, launch.sample_bits(launch.arg(0), [0.0, y as f32])[0]);
        }
    });
    gpu.stand_in("paint", |launch| {
        read_row(launch).for_each(|(i, from)| launch.surface_write(launch.arg(1), [i, 0, 0], from));
    });
    gpu.stand_in("flag_stale", |launch| {
        let count = launch.arg::<u32>(1) as usize;
        if launch.pointer::<u8>(0).read(0, count) != vec![launch.arg::<u32>(2) as u8; count] {
            launch.pointer(3).set(0, 1_u32);
        }
    });
    gpu.stand_in("insist", |launch| {
        if launch.arg::<u32>(0) == 0 {
            launch.fault(sys::CUDA_ERROR_ASSERT);
        }
    });
}

/// A loaded module. Each method queues one launch, whose memory must hold [`ROW`] elements.
pub struct Kernels {
    pub module: Module,
    /// What `add` adds.
    pub offset: Global<u32>,
    pub add: Kernel,
    linger: Kernel,
    fetch: Kernel,
    fetch_bound: Kernel,
    paint: Kernel,
}

pub fn launch(kernel: &Kernel, stream: &Stream, args: impl Args) -> Result<()> {
    // SAFETY: every caller passes memory that holds the count it passes, and `&mut` where the
    // kernel writes.
    unsafe { kernel.launch(stream, Grid::new([1], [256]), args) }
}

impl Kernels {
    pub fn load(context: &Context) -> Result<Self> {
        let module = context.load_ptx(include_str!("kernels.ptx"))?;
        Ok(Self {
            offset: module.global("offset")?,
            add: module.kernel("add")?,
            linger: module.kernel("linger")?,
            fetch: module.kernel("fetch")?,
            fetch_bound: module.kernel("fetch_bound")?,
            paint: module.kernel("paint")?,
            module,
        })
    }

    /// Keeps `stream` busy. On the fake, any queued work does that until something waits.
    pub fn linger(&self, stream: &Stream, time: Duration) -> Result<()> {
        launch(&self.linger, stream, (time.as_micros() as u32,))
    }

    pub fn add(&self, stream: &Stream, from: impl KernelArg, to: impl KernelArg) -> Result<()> {
        launch(&self.add, stream, (from, to, ROW as u32))
    }

    pub fn fetch(&self, stream: &Stream, from: &Texture, to: impl KernelArg) -> Result<()> {
        launch(&self.fetch, stream, (from, to, ROW as u32))
    }

    pub fn bind(&self, stream: &Stream, texture: &Texture) -> Result<()> {
        self.module.bind_texture(stream, "bound", texture)
    }

    pub fn fetch_bound(&self, stream: &Stream, to: impl KernelArg) -> Result<()> {
        launch(&self.fetch_bound, stream, (to, ROW as u32))
    }

    pub fn paint(&self, stream: &Stream, from: impl KernelArg, to: &mut Surface) -> Result<()> {
        launch(&self.paint, stream, (from, to, ROW as u32))
    }
}
