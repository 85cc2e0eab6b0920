//! [`Global`]: a module's variable, as an address and a size.

use std::fmt;
use std::marker::PhantomData;

use bytemuck::Pod;
use cuda_sys::CUdeviceptr;

use super::{Module, ModuleError};
use crate::copy::{Place, element_bytes};
use crate::layout::{Layout, Space};
use crate::memory::methods::flat;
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
    module: Module,
    name: String,
    layout: Layout,
    element: PhantomData<T>,
}

impl Module {
    /// Finds a variable by its source name, such as `taps` or `filt::taps`. Its size must be a
    /// multiple of `T`'s, which is all that a module tells of its type.
    #[doc(alias = "cuModuleGetGlobal")]
    pub fn global<T: Pod>(&self, name: &str) -> Result<Global<T>> {
        let (_, address, size_bytes) = self.locate(name)?;
        let (name, element_bytes) = (name.to_owned(), element_bytes::<T>());
        if size_bytes % element_bytes != 0 {
            let element = std::any::type_name::<T>();
            return Err(ModuleError::GlobalType { name, size_bytes, element, element_bytes }.into());
        }
        let layout =
            Layout::flat(Space::Device, address, element_bytes, size_bytes / element_bytes);
        Ok(Global { module: self.clone(), name, layout, element: PhantomData })
    }
}

impl<T: Pod> Global<T> {
    /// Its address, and its size in bytes.
    pub fn raw_parts(&self) -> (CUdeviceptr, usize) {
        (self.layout.address(), self.len() * size_of::<T>())
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.layout.count()
    }

    /// Whether it has no elements.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Writes all of it. `data` must have exactly [`len`](Self::len) elements.
    pub fn write(&self, stream: &Stream, data: &[T]) -> Result<()> {
        self.require_whole(data)?;
        self.write_at(stream, 0, data)
    }

    /// Writes the elements from `index` on, and leaves the rest.
    pub fn write_at(&self, stream: &Stream, index: usize, data: &[T]) -> Result<()> {
        crate::copy::transfer(stream, data.place(), self.part(index, data)?)
    }

    /// Reads all of it. `data` must have exactly [`len`](Self::len) elements.
    pub fn read(&self, stream: &Stream, data: &mut [T]) -> Result<()> {
        self.require_whole(data)?;
        self.read_at(stream, 0, data)
    }

    /// Reads the elements from `index` on.
    pub fn read_at(&self, stream: &Stream, index: usize, data: &mut [T]) -> Result<()> {
        crate::copy::transfer(stream, self.part(index, data)?, data.place_mut())
    }

    /// Reads all of it into a new vector.
    pub fn to_vec(&self, stream: &Stream) -> Result<Vec<T>> {
        crate::copy::to_vec(stream, self.place())
    }

    /// Sets every element to `value`, without waiting.
    pub fn fill(&self, stream: &Stream, value: T) -> Result<()> {
        crate::copy::fill(stream, self.place(), bytemuck::bytes_of(&value))
    }

    #[inline]
    fn whole(&self) -> Place<'_> {
        Place::linear(&self.module.0.resource, self.layout)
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

impl<T: Pod> Source for Global<T> {
    type Element = T;

    #[inline]
    fn place(&self) -> Place<'_> {
        self.whole()
    }
}

impl<T: Pod> Destination for Global<T> {}

flat!([T: Pod] Global<T>, [], View<'_>, Source, slice, view, view_pitched);
flat!([T: Pod] Global<T>, [mut], ViewMut<'_>, Destination, slice_mut, view_mut, view_pitched_mut);

impl<T: Pod> fmt::Debug for Global<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Global")
            .field("name", &self.name)
            .field("raw_parts", &self.raw_parts())
            .finish()
    }
}
