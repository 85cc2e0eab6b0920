//! What a stand-in can see and do.

mod pointer;
mod run;

use std::any::type_name;
use std::cell::RefCell;
use std::marker::PhantomData;
use std::panic::resume_unwind;

use bytemuck::Pod;
use cuda_sys::{CUDA_ERROR_MISALIGNED_ADDRESS, CUresult};

pub use pointer::Pointer;
use run::Running;
pub(super) use run::{Body, Run, StandIn};

use super::model::Mode;
use super::report::{Outcome, Refusal, ViolationKind};
use super::unit::Fetch;

/// One launch of a kernel, as its [stand-in](super::Gpu::stand_in) sees it.
///
/// A bad access does not return: it is recorded as a violation, the stand-in unwinds, and the
/// context is left with a sticky fault.
pub struct Launch<'gpu> {
    run: &'gpu Run,
    running: RefCell<Running<'gpu>>,
}

impl<'gpu> Launch<'gpu> {
    /// The kernel's name in the source, with its namespace and template arguments.
    pub fn name(&self) -> &str {
        &self.run.name
    }

    /// `gridDim`.
    pub fn grid(&self) -> [u32; 3] {
        self.run.size.grid
    }

    /// `blockDim`.
    pub fn block(&self) -> [u32; 3] {
        self.run.size.block
    }

    /// The bytes of dynamic shared memory for each block.
    pub fn shared_bytes(&self) -> u32 {
        self.run.size.shared_bytes
    }

    /// Every thread's `blockIdx * blockDim + threadIdx`, x fastest. A stand-in that loops over
    /// these notices a grid that is too small.
    pub fn threads(&self) -> impl Iterator<Item = [usize; 3]> + use<> {
        let [width, height, depth] =
            [0, 1, 2].map(|axis| self.grid()[axis] as usize * self.block()[axis] as usize);
        (0..depth)
            .flat_map(move |z| (0..height).flat_map(move |y| (0..width).map(move |x| [x, y, z])))
    }

    /// The argument at `position`, from 0. Pointers, textures and surfaces are `u64`.
    pub fn arg<T: Pod>(&self, position: usize) -> T {
        let arg =
            self.run.args.get(position).and_then(|arg| bytemuck::try_pod_read_unaligned(arg).ok());
        arg.unwrap_or_else(|| {
            let sizes: Vec<_> = self.run.args.iter().map(Vec::len).collect();
            let wanted = type_name::<T>();
            stop(ViolationKind::Misuse.because(format!(
                "takes argument {position} as `{wanted}`, but the arguments' sizes are {sizes:?}"
            )))
        })
    }

    /// The argument at `position`, as a pointer.
    pub fn pointer<T: Pod>(&self, position: usize) -> Pointer<'_, 'gpu, T> {
        self.at(self.arg(position))
    }

    /// A pointer to a device address.
    pub fn at<T: Pod>(&self, address: u64) -> Pointer<'_, 'gpu, T> {
        Pointer { launch: self, address, element: PhantomData }
    }

    /// A pointer to a global of the kernel's module, by its name in the source or its symbol.
    pub fn global<T: Pod>(&self, name: &str) -> Pointer<'_, 'gpu, T> {
        self.at(self.attempt(|running| {
            let globals = &running.state.modules[&self.run.module].globals;
            let found =
                globals.iter().find(|global| global.symbol == name || global.source_name() == name);
            found.map(|global| global.block).ok_or_else(|| {
                ViolationKind::Misuse.because(format!("its module has no global `{name}`"))
            })
        }))
    }

    /// Loads one value from a device address.
    #[inline]
    pub fn load<T: Pod>(&self, address: u64) -> T {
        self.at(address).get(0)
    }

    /// Stores one value at a device address.
    #[inline]
    pub fn store<T: Pod>(&self, address: u64, value: T) {
        self.at(address).set(0, value);
    }

    /// Fetches from a texture that reads as floats: `tex2D<float4>(texture, x, y)` is
    /// `sample(texture, [x, y])`. [`Fetch`] has the other forms.
    #[inline]
    pub fn sample(&self, texture: u64, at: impl Into<Fetch>) -> [f32; 4] {
        self.sample_bits(texture, at).map(f32::from_bits)
    }

    /// [`sample`](Self::sample) as the four result registers: integer texels are widened to 32
    /// bits, signed ones with their sign.
    #[inline]
    pub fn sample_bits(&self, texture: u64, at: impl Into<Fetch>) -> [u32; 4] {
        let fetch = at.into();
        self.attempt(|running| running.fetch(texture, &fetch))
    }

    /// Reads a surface. `x` counts `T`s, and `z` is the slice, the layer, or `6 * layer + face`.
    pub fn surface_read<T: Pod>(&self, surface: u64, [x, y, z]: [usize; 3]) -> T {
        let mut value = T::zeroed();
        self.surface_read_bytes(
            surface,
            [x.saturating_mul(size_of::<T>()), y, z],
            bytemuck::bytes_of_mut(&mut value),
        );
        value
    }

    /// Writes a surface, at coordinates as for [`surface_read`](Self::surface_read).
    pub fn surface_write<T: Pod>(&self, surface: u64, [x, y, z]: [usize; 3], value: T) {
        self.surface_write_bytes(
            surface,
            [x.saturating_mul(size_of::<T>()), y, z],
            bytemuck::bytes_of(&value),
        );
    }

    /// Reads any part of one row of a surface; `x` counts bytes.
    pub fn surface_read_bytes(&self, surface: u64, at: [usize; 3], into: &mut [u8]) {
        self.attempt(|running| {
            let (bytes, offset) = running.surface(surface, at, into.len(), Mode::Read)?;
            bytes.read(offset, into);
            Ok(())
        });
    }

    /// Writes any part of one row of a surface; `x` counts bytes.
    pub fn surface_write_bytes(&self, surface: u64, at: [usize; 3], from: &[u8]) {
        self.attempt(|running| {
            let (bytes, offset) = running.surface(surface, at, from.len(), Mode::Write)?;
            bytes.write(offset, from);
            Ok(())
        });
    }

    /// Ends the kernel with a sticky fault, such as `CUDA_ERROR_ASSERT`. That is no violation.
    pub fn fault(&self, status: CUresult) -> ! {
        stop(Refusal::new(status, format!("the stand-in raised {status}")))
    }

    #[inline]
    fn attempt<T>(&self, access: impl FnOnce(&mut Running<'gpu>) -> Outcome<T>) -> T {
        let outcome = access(&mut self.running.borrow_mut());
        outcome.unwrap_or_else(|refusal| stop(refusal))
    }
}

/// Unwinds to the launch without running the panic hook, so nothing is printed.
#[cold]
fn stop(refusal: Refusal) -> ! {
    resume_unwind(Box::new(refusal))
}

#[inline]
fn check_alignment(address: u64, alignment: usize) -> Outcome {
    if address.is_multiple_of(alignment as u64) {
        return Ok(());
    }
    let reason = format!("{address:#x} is not aligned to {alignment} bytes");
    Err(ViolationKind::Misuse.because(reason).with_status(CUDA_ERROR_MISALIGNED_ADDRESS))
}
