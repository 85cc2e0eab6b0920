//! A stand-in's view of device memory.

use std::marker::PhantomData;

use bytemuck::Pod;

use super::Launch;
use crate::model::{Bytes, Mode};

/// A `T*` inside a stand-in. Each access must be aligned for `T`, and inside the allocation that
/// the pointer began in; any other is a violation, and ends the kernel with a fault.
#[derive(Clone, Copy)]
pub struct Pointer<'l, 'gpu, T> {
    pub(super) launch: &'l Launch<'gpu>,
    pub(super) address: u64,
    pub(super) element: PhantomData<T>,
}

impl<T: Pod> Pointer<'_, '_, T> {
    /// The device address.
    pub fn address(&self) -> u64 {
        self.address
    }

    /// Loads `pointer[index]`.
    #[inline]
    pub fn get(&self, index: usize) -> T {
        let mut value = [T::zeroed()];
        self.read_into(index, &mut value);
        value[0]
    }

    /// Stores `pointer[index]`.
    #[inline]
    pub fn set(&self, index: usize, value: T) {
        self.write(index, &[value]);
    }

    /// Loads `len` elements from `index` on.
    pub fn read(&self, index: usize, len: usize) -> Vec<T> {
        // Checked first, so that an absurd length is a violation and not a failed allocation.
        self.access(index, len, Mode::Read, |_, _| {});
        let mut values = vec![T::zeroed(); len];
        self.read_into(index, &mut values);
        values
    }

    /// Fills `values` with the elements from `index` on.
    #[inline]
    pub fn read_into(&self, index: usize, values: &mut [T]) {
        self.access(index, values.len(), Mode::Read, |bytes, offset| {
            bytes.read(offset, bytemuck::cast_slice_mut(values))
        });
    }

    /// Stores `values` from `index` on.
    #[inline]
    pub fn write(&self, index: usize, values: &[T]) {
        self.access(index, values.len(), Mode::Write, |bytes, offset| {
            bytes.write(offset, bytemuck::cast_slice(values))
        });
    }

    #[inline]
    fn access(&self, index: usize, len: usize, mode: Mode, then: impl FnOnce(&mut Bytes, usize)) {
        if len == 0 {
            return;
        }
        self.launch.attempt(|running| {
            super::check_alignment(self.address, align_of::<T>())?;
            let [skip, len] = [index, len].map(|elements| elements.saturating_mul(size_of::<T>()));
            let (bytes, offset) = running.memory(self.address, skip, len, mode)?;
            then(bytes, offset);
            Ok(())
        });
    }
}
