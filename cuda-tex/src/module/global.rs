//! [`Global`]: a module's variable, as an address and a size.

use std::fmt;
use std::marker::PhantomData;

use bytemuck::Pod;
use cuda_sys::CUdeviceptr;

use super::{Module, ModuleError};
use crate::copy::{Allocation, Place, copy, element_bytes};
use crate::memory::methods::{addressed, destination, flat, source};
use crate::{Destination, Result, Source, Stream};

/// A `__constant__` or `__device__` variable, seen as a run of `T`. It keeps its module loaded.
///
/// The driver gives only an address and a size, and would let a long write run on into the next
/// variable. This holds that pair and checks each access against it. A write comes after the
/// module's earlier launches, and before its later ones, on any stream.
///
/// ```
/// # let context = cuda_tex::fake::Gpu::new().context()?;
/// # let stream = context.stream()?;
/// # let module = context.load_ptx(".version 8.0 .target sm_50 .const .f32 taps[3];")?;
/// // __constant__ float taps[3];
/// let taps = module.global::<f32>("taps")?;
/// taps.write(&stream, &[0.25, 0.5, 0.25])?;
/// taps.write_at(&stream, 2, &[1.0])?;
/// assert_eq!(taps.to_vec(&stream)?, [0.25, 0.5, 1.0]);
/// assert!(taps.write(&stream, &[0.0; 4]).is_err());
/// # Ok::<(), cuda_tex::Error>(())
/// ```
#[doc(alias("cudaMemcpyToSymbol", "cudaMemcpyFromSymbol", "cudaGetSymbolAddress"))]
#[derive(Clone)]
pub struct Global<T> {
    name: String,
    /// INVARIANT: one row of `T`s.
    memory: Allocation,
    element: PhantomData<T>,
}

impl Module {
    /// Finds a variable by its source name, such as `taps` or `filt::taps`. Its size must be a
    /// multiple of `T`'s, which is all that a module tells of its type.
    ///
    /// # Errors
    /// [`NotFound`](crate::ModuleError::NotFound) or [`Ambiguous`](crate::ModuleError::Ambiguous)
    /// unless `name` means one global; [`GlobalType`](crate::ModuleError::GlobalType) if `T`s do
    /// not fill it.
    #[doc(alias = "cuModuleGetGlobal")]
    pub fn global<T: Pod>(&self, name: &str) -> Result<Global<T>> {
        let (_, memory) = self.locate(name)?;
        let size_bytes = memory.layout().bytes();
        let (name, element_bytes) = (name.to_owned(), element_bytes::<T>());
        if size_bytes % element_bytes != 0 {
            let element = std::any::type_name::<T>();
            return Err(ModuleError::GlobalType { name, size_bytes, element, element_bytes }.into());
        }
        Ok(Global { name, memory: memory.cast(element_bytes), element: PhantomData })
    }
}

impl<T: Pod> Global<T> {
    /// Its address, and its size in bytes.
    pub fn raw_parts(&self) -> (CUdeviceptr, usize) {
        (self.raw(), self.memory.layout().bytes())
    }

    /// Writes all of it. `data` must have exactly [`len`](Self::len) elements.
    ///
    /// # Errors
    /// [`GlobalSize`](crate::ModuleError::GlobalSize) if `data` has another length.
    pub fn write(&self, stream: &Stream, data: &[T]) -> Result<()> {
        self.require_whole(data)?;
        self.write_at(stream, 0, data)
    }

    /// Writes the elements from `index` on, and leaves the rest.
    ///
    /// # Errors
    /// [`GlobalRange`](crate::ModuleError::GlobalRange) if `data` would go past the end.
    pub fn write_at(&self, stream: &Stream, index: usize, data: &[T]) -> Result<()> {
        copy(stream, data.place(), self.part(index, data)?)
    }

    /// Reads all of it. `data` must have exactly [`len`](Self::len) elements.
    ///
    /// # Errors
    /// [`GlobalSize`](crate::ModuleError::GlobalSize) if `data` has another length.
    pub fn read(&self, stream: &Stream, data: &mut [T]) -> Result<()> {
        self.require_whole(data)?;
        self.read_at(stream, 0, data)
    }

    /// Reads the elements from `index` on.
    ///
    /// # Errors
    /// [`GlobalRange`](crate::ModuleError::GlobalRange) if `data` would go past the end.
    pub fn read_at(&self, stream: &Stream, index: usize, data: &mut [T]) -> Result<()> {
        copy(stream, self.part(index, data)?, data.place_mut())
    }

    /// Reads all of it into a new vector.
    ///
    /// # Errors
    /// [`OutOfHostMemory`](crate::Error::OutOfHostMemory) if there is no room for the vector.
    pub fn to_vec(&self, stream: &Stream) -> Result<Vec<T>> {
        crate::copy::to_vec(stream, self.place())
    }

    /// Sets every element to `value`, without waiting.
    ///
    /// # Errors
    /// Only the [common ones](crate::Error).
    pub fn fill(&self, stream: &Stream, value: T) -> Result<()> {
        crate::copy::fill(stream, self.place(), bytemuck::bytes_of(&value))
    }

    #[inline]
    pub(super) fn allocation(&self) -> &Allocation {
        &self.memory
    }

    fn require_whole(&self, data: &[T]) -> Result<()> {
        let (size_bytes, given_bytes) = (self.raw_parts().1, size_of_val(data));
        if size_bytes != given_bytes {
            return Err(ModuleError::GlobalSize {
                name: self.name.clone(),
                size_bytes,
                given_bytes,
            }
            .into());
        }
        Ok(())
    }

    fn part(&self, index: usize, data: &[T]) -> Result<Place<'_>> {
        self.place().region(crate::Side::Destination, [index, 0, 0], [data.len(), 1, 1]).map_err(
            |_| {
                let (size_bytes, given_bytes) = (self.raw_parts().1, size_of_val(data));
                ModuleError::GlobalRange { name: self.name.clone(), size_bytes, index, given_bytes }
                    .into()
            },
        )
    }
}

source!([T: Pod] Global<T>, 1, View<'_>, |global| global.memory.place());
destination!([T: Pod] Global<T>, 1, ViewMut);
addressed!([T: Pod] Global<T>);
flat!([T: Pod] Global<T>, mut);

impl<T: Pod> fmt::Debug for Global<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Global")
            .field("name", &self.name)
            .field("raw_parts", &self.raw_parts())
            .finish()
    }
}
