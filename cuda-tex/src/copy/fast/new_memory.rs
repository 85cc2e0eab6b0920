//! Readies a large new vector for a download.

#![allow(unsafe_code, reason = "lets other threads touch a vector's spare room")]

use std::mem::MaybeUninit;

use crate::Context;
use crate::context::HostPointer;

/// The allocator recycles smaller blocks, whose pages are then already there.
const LEAST_BYTES: usize = 32 << 20;

/// Has the system back `memory` now, in huge pages and on several threads.
pub(in crate::copy) fn fault_in<T: bytemuck::Pod>(
    context: &Context,
    memory: &mut [MaybeUninit<T>],
) {
    if size_of_val(memory) >= LEAST_BYTES {
        let (bytes, start) =
            (size_of_val(memory), HostPointer::new(memory.as_mut_ptr().cast::<T>()));
        // SAFETY: those are the slice's bytes, which hold no value.
        unsafe { context.helpers(usize::MAX).fault_in(start, bytes) }
    }
}
