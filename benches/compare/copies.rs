//! Copies, each timed to completion.

use bytemuck::cast_slice_mut;
use cuda_tex::{
    Array, Budget, Buffer, Destination, Float4, HostViewMut, Pinned, Pitched, Result, Texel,
};
use cudarc::driver::CudaSlice;

use crate::arena::MIB;
use crate::bare::{self, End};
use crate::table::{Row, Way};
use crate::{Bench, Outcome};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Side {
    /// Ordinary memory, at a place that has not been touched for a long time.
    Cold,
    /// Ordinary memory, at the same place every time.
    Reused,
    Pinned,
    Buffer,
    Pitched,
    Array,
    /// The x = 0 face of a pitched volume that is 512 wide.
    Face,
}

enum Owner<T> {
    Host(Side),
    Pinned(Pinned<T>),
    Buffer(Buffer<T>),
    Pitched(Pitched<T, 3>),
    Image(Array<T, 2>),
    Volume(Array<T, 3>),
}

impl<T: Texel> Owner<T> {
    fn new(bench: &Bench, side: Side, extent @ [width, height, depth]: [usize; 3]) -> Result<Self> {
        let (stream, count) = (&bench.stream, width * height * depth);
        Ok(match side {
            Side::Cold | Side::Reused => Self::Host(side),
            Side::Pinned => Self::Pinned(Pinned::zeroed(&bench.context, count)?),
            Side::Buffer => Self::Buffer(Buffer::zeroed(stream, count)?),
            Side::Pitched => Self::Pitched(Pitched::zeroed(stream, extent)?),
            Side::Face => Self::Pitched(Pitched::zeroed(stream, [512, height, depth])?),
            Side::Array if depth == 1 => Self::Image(Array::zeroed(stream, [width, height])?),
            Side::Array => Self::Volume(Array::zeroed(stream, extent)?),
        })
    }

    /// `host` is this round's piece of the arena.
    fn view(
        &mut self,
        host: &mut [u8],
        extent: [usize; 3],
        with: &mut dyn FnMut(&mut dyn Destination<Element = T>) -> Result<()>,
    ) -> Result<()> {
        match self {
            Self::Host(_) => with(&mut HostViewMut::new(cast_slice_mut(host), extent)?),
            Self::Pinned(it) => with(&mut it.view_mut(extent)?),
            Self::Buffer(it) => with(&mut it.view_mut(extent)?),
            Self::Pitched(it) => with(&mut it.region_mut([0; 3], extent)?),
            Self::Image(it) => with(it),
            Self::Volume(it) => with(it),
        }
    }

    /// `None` for ordinary host memory, which moves.
    fn end(&mut self, [width, height, _]: [usize; 3]) -> Result<Option<End>> {
        Ok(Some(match self {
            Self::Host(_) => return Ok(None),
            Self::Pinned(it) => End::Host(it.lock_mut()?.as_mut_ptr().cast()),
            Self::Buffer(it) => End::Device(it.raw(), width * size_of::<T>(), height),
            Self::Pitched(it) => End::Device(it.raw(), it.pitch_bytes(), height),
            Self::Image(it) => End::Array(it.raw()),
            Self::Volume(it) => End::Array(it.raw()),
        }))
    }
}

struct Copies<'a> {
    bench: &'a Bench,
    /// Added to each name.
    note: &'static str,
}

impl Copies<'_> {
    /// Times a copy each way between `near` and `far`.
    fn both<T: Texel>(
        &self,
        near: Side,
        far: Side,
        extent: [usize; 3],
        goals: [f64; 2],
    ) -> Outcome {
        self.one::<T>([near, far], extent, goals[0])?;
        self.one::<T>([far, near], extent, goals[1])
    }

    fn one<T: Texel>(
        &self,
        sides: [Side; 2],
        extent @ [width, height, depth]: [usize; 3],
        goal: f64,
    ) -> Outcome {
        let (bench, stream, size) = (self.bench, &self.bench.stream, size_of::<T>());
        let (bytes, shape) = (width * height * depth * size, [width * size, height, depth]);
        let axes = extent.iter().rposition(|&side| side > 1).unwrap_or(0) + 1;
        let sizes = Vec::from_iter(extent[..axes].iter().map(usize::to_string)).join(" x ");
        let way = format!("{:?} to {:?}", sides[0], sides[1]).to_lowercase();
        let name = format!("{way}, {sizes} x {size} B{}", self.note);
        if !bench.table.wants(&name) {
            return Ok(());
        }
        let (mut from, mut to) =
            (Owner::<T>::new(bench, sides[0], extent)?, Owner::<T>::new(bench, sides[1], extent)?);
        let ends = [from.end(extent)?, to.end(extent)?];
        let host_side = [&from, &to]
            .into_iter()
            .find_map(|owner| if let Owner::Host(side) = owner { Some(*side) } else { None });
        let host = || match host_side {
            Some(Side::Cold) => bench.arena.cold(bytes),
            _ => bench.arena.reused(host_side.map_or(0, |_| bytes)),
        };
        let mut copy = |host: &mut [u8]| -> Outcome {
            let (source, destination) =
                if ends[0].is_none() { (host, &mut [][..]) } else { (&mut [][..], host) };
            from.view(source, extent, &mut |from| {
                to.view(destination, extent, &mut |to| stream.copy(&*from, to))
            })?;
            // A copy to ordinary host memory has finished when it returns.
            Ok(ends[1].map_or(Ok(()), |_| stream.synchronize())?)
        };

        // The driver puts noise in and takes it out, so only the copy under test is ours.
        let (mut noise, mut back) = (
            vec![Float4::default(); bytes.div_ceil(16)],
            vec![Float4::default(); bytes.div_ceil(16)],
        );
        let [sent, arrived] =
            [&mut noise, &mut back].map(|words| &mut cast_slice_mut::<_, u8>(words)[..bytes]);
        fastrand::Rng::with_seed(bytes as u64).fill(sent);
        if let Some(end) = ends[0] {
            bare::copy(bench, End::Host(sent.as_mut_ptr()), end, shape)
                .and_then(|()| bare::wait(bench))?;
        }
        copy(if ends[0].is_none() { sent } else { arrived })?;
        if let Some(end) = ends[1] {
            bare::copy(bench, end, End::Host(arrived.as_mut_ptr()), shape)
                .and_then(|()| bare::wait(bench))?;
        }
        assert!(sent == arrived, "{name}: the wrong bytes arrived");

        // cudarc copies only flat memory.
        let flat = height * depth == 1
            && sides.iter().all(|side| matches!(side, Side::Cold | Side::Reused | Side::Buffer));
        let alloc = |wanted: bool| bench.cudarc.alloc_zeros::<u8>(if wanted { bytes } else { 1 });
        let mut slices: [CudaSlice<u8>; 2] =
            [alloc(flat && ends[0].is_some())?, alloc(flat && ends[1].is_some())?];
        let mut with_cudarc = || {
            let [from, to] = &mut slices;
            match ends {
                [None, _] => bench.cudarc.memcpy_htod(&*host(), to),
                [_, None] => bench.cudarc.memcpy_dtoh(from, &mut *host()),
                _ => bench.cudarc.memcpy_dtod(from, to),
            }?;
            Ok(bench.cudarc.synchronize()?)
        };
        bench.table.time(
            Row { bytes, goals: [goal, 0.0], ..Row::new(name) },
            &mut || copy(&mut host()),
            &mut || {
                let [from, to] =
                    ends.map(|end| end.unwrap_or_else(|| End::Host(host().as_mut_ptr())));
                bare::copy(bench, from, to, shape).and_then(|()| bare::wait(bench))
            },
            flat.then_some(&mut with_cudarc as Way<'_>),
        )
    }

    fn to_vec(&self, bytes: usize, goal: f64) -> Outcome {
        let (bench, name) = (self.bench, format!("to_vec, {bytes} B{}", self.note));
        if !bench.table.wants(&name) {
            return Ok(());
        }
        let data = Vec::from_iter(0..bytes as u32 / 4);
        let (buffer, slice) =
            (Buffer::from_slice(&bench.stream, &data)?, bench.cudarc.clone_htod(&data)?);
        assert!(buffer.to_vec(&bench.stream)? == data);
        // Each vector is dropped inside its own timing.
        bench.table.time(
            Row { bytes, goals: [0.9, goal], ..Row::new(name) },
            &mut || Ok(buffer.to_vec(&bench.stream).map(drop)?),
            &mut || {
                let mut vector = Vec::<u8>::with_capacity(bytes);
                bare::copy(
                    bench,
                    End::Device(buffer.raw(), bytes, 1),
                    End::Host(vector.as_mut_ptr()),
                    [bytes, 1, 1],
                )?;
                bare::wait(bench)
            },
            Some(&mut || Ok(bench.cudarc.clone_dtoh(&slice).map(drop)?)),
        )
    }
}

pub fn rows(bench: &Bench) -> Outcome {
    use Side::*;
    const PAR: [f64; 2] = [0.9, 0.9];
    let mut it = Copies { bench, note: "" };

    for far in [Buffer, Pitched, Array] {
        it.both::<f32>(
            Cold,
            far,
            if far == Buffer { [64 * MIB, 1, 1] } else { [8192, 8192, 1] },
            [4.5, 3.0],
        )?;
        it.both::<[u8; 4]>(
            Cold,
            far,
            if far == Buffer { [3840 * 2160, 1, 1] } else { [3840, 2160, 1] },
            [4.0, 3.0],
        )?;
        it.both::<[u8; 4]>(
            Cold,
            far,
            if far == Buffer { [1920 * 1080, 1, 1] } else { [1920, 1080, 1] },
            [3.0, 2.0],
        )?;
    }
    it.both::<u8>(Cold, Pitched, [500, 262_144, 1], [10.0, 10.0])?;
    it.both::<f32>(Buffer, Array, [8192, 8192, 1], [2.5, 2.5])?;
    it.both::<f32>(Face, Buffer, [1, 512, 512], [8.0, 0.9])?;
    for (bytes, goal) in [(64, 0.0), (100_000, 0.0), (8 * MIB, 0.0), (256 * MIB, 4.0)] {
        it.to_vec(bytes, goal)?;
    }

    for bytes in
        [64, 4000, 30_000, 57_000, 100_000, 150_000, 300_000, 700_000, 3_000_000, 1024 * MIB]
    {
        it.both::<u8>(Cold, Buffer, [bytes, 1, 1], PAR)?;
    }
    for bytes in
        [64, 11_000, 30_000, 57_000, 100_000, 150_000, 300_000, 700_000, 3_000_000, 30_000_000]
    {
        it.both::<u8>(Reused, Buffer, [bytes, 1, 1], PAR)?;
    }
    for extent in [[9, 7, 1], [331, 257, 1], [4099, 3001, 1], [67, 45, 33], [301, 299, 203]] {
        it.both::<u8>(Cold, Array, extent, PAR)?;
        it.both::<u16>(Cold, Pitched, extent, PAR)?;
        it.both::<f32>(Pinned, Array, extent, PAR)?;
        it.both::<[u16; 4]>(Buffer, Pitched, extent, PAR)?;
        it.both::<u8>(Buffer, Array, extent, PAR)?;
        it.both::<f32>(Buffer, Array, extent, PAR)?;
        it.both::<Float4>(Pitched, Array, extent, PAR)?;
        it.one::<f32>([Array, Array], extent, 0.9)?;
    }
    for extent in [[128, 160, 1], [256, 256, 1], [512, 240, 1], [512, 400, 1]] {
        it.both::<f32>(Reused, Array, extent, PAR)?;
    }
    for extent in [[1, 1000, 1], [1, MIB, 1], [9, 100_000, 1], [50, 100_000, 1]] {
        it.both::<f32>(Cold, Pitched, extent, PAR)?;
        it.both::<f32>(Pinned, Pitched, extent, PAR)?;
        it.both::<f32>(Buffer, Pitched, extent, PAR)?;
    }
    for bytes in [64, 64 * MIB] {
        it.both::<u8>(Pinned, Buffer, [bytes, 1, 1], PAR)?;
        it.one::<u8>([Buffer, Buffer], [bytes, 1, 1], 0.9)?;
    }

    it.note = ", 2 threads";
    bench.context.set_budget(Budget { staging_threads: 1, ..Budget::default() })?;
    it.both::<f32>(Cold, Array, [8192, 8192, 1], PAR)?;
    it.both::<[u8; 4]>(Cold, Array, [1920, 1080, 1], PAR)?;
    Ok(bench.context.set_budget(Budget::default())?)
}
