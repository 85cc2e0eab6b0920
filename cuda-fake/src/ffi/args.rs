//! Turns C arguments into values that safe code can use.
//!
//! Every function here is unsafe on the same terms: its argument comes from the call being served,
//! is null or valid for what the function's summary says, and the result does not outlive the call.

#![allow(clippy::missing_safety_doc, reason = "the terms are stated once, above")]

use std::ffi::{CStr, c_char, c_void};
use std::ptr::{self, NonNull};

use cuda_sys::*;

use super::{HostAddress, HostFunction, HostPointer};
use crate::calls::{Memory, Value};
use crate::model::{Id, may_be_host};
use crate::report::{Outcome, Refusal};

pub fn non_null<T>(pointer: *const T) -> Outcome<NonNull<T>> {
    NonNull::new(pointer.cast_mut()).ok_or_else(|| Refusal::invalid("a pointer argument is null"))
}

/// Where a result goes, if anywhere.
// INVARIANT: null, or valid for a write of `T` until the call returns.
pub struct Out<T>(*mut T);

impl<T> Out<T> {
    pub fn set(&self, value: T) {
        if !self.0.is_null() {
            // SAFETY: by the invariant.
            unsafe { self.0.write_unaligned(value) };
        }
    }
}

impl<T> Out<*mut T> {
    pub fn handle(&self, id: Id) {
        self.set(handle(id));
    }
}

pub fn handle<T>(id: Id) -> *mut T {
    ptr::without_provenance_mut(id as usize)
}

/// A result that must have somewhere to go.
pub unsafe fn out<T>(pointer: *mut T) -> Outcome<Out<T>> {
    Ok(Out(non_null(pointer)?.as_ptr()))
}

/// A result that the caller may decline.
pub unsafe fn maybe<T>(pointer: *mut T) -> Outcome<Out<T>> {
    Ok(Out(pointer))
}

/// A value to read.
pub unsafe fn read<T: Copy>(pointer: *const T) -> Outcome<T> {
    // SAFETY: by this module's terms.
    Ok(unsafe { non_null(pointer)?.read_unaligned() })
}

/// A value to read and then replace.
pub unsafe fn swap<T: Copy>(pointer: *mut T) -> Outcome<(T, Out<T>)> {
    // SAFETY: by this module's terms.
    Ok((unsafe { read(pointer) }?, Out(pointer)))
}

/// A handle, which is never followed.
pub unsafe fn id<T>(handle: *const T) -> Outcome<Id> {
    Ok(handle.addr() as Id)
}

/// A device address.
pub unsafe fn address(address: CUdeviceptr) -> Outcome<Memory> {
    Ok(Memory::Address(address))
}

/// One end of a copy: a device address, or a host one on the terms of [`HostAddress::new`].
pub unsafe fn unified(address: CUdeviceptr) -> Outcome<Memory> {
    Ok(match usize::try_from(address) {
        // SAFETY: passed on to the caller.
        Ok(host) if may_be_host(address) => Memory::Unified(unsafe { HostAddress::new(host) }),
        _ => Memory::Address(address),
    })
}

/// One end of a copy: a device address, or a host pointer on the terms of [`HostPointer::new`].
pub unsafe fn anywhere(pointer: *const c_void) -> Outcome<Memory> {
    let address = pointer.addr() as u64;
    // SAFETY: passed on to the caller.
    if may_be_host(address) { unsafe { host(pointer) } } else { Ok(Memory::Address(address)) }
}

/// An array, as one end of a copy.
pub unsafe fn array<T>(handle: *const T) -> Outcome<Memory> {
    Ok(Memory::Array(handle.addr() as Id))
}

/// One end of a copy, on the terms of [`HostPointer::new`].
pub unsafe fn host(pointer: *const c_void) -> Outcome<Memory> {
    // SAFETY: passed on to the caller.
    unsafe { host_range(pointer) }.map(Memory::Host)
}

/// The start of a range, on the terms of [`HostPointer::new`].
pub unsafe fn host_range(pointer: *const c_void) -> Outcome<HostPointer> {
    // SAFETY: passed on to the caller.
    Ok(unsafe { HostPointer::new(pointer) })
}

/// A string that ends in NUL.
pub unsafe fn text(pointer: *const c_char) -> Outcome<String> {
    // SAFETY: by this module's terms.
    Ok(unsafe { CStr::from_ptr(non_null(pointer)?.as_ptr()) }.to_string_lossy().into_owned())
}

/// Room for a list of results.
// INVARIANT: valid for writes of as many `T` as the call's count argument says.
pub struct List<T>(pub(super) NonNull<T>);

/// Room for as many values as the count that will be given to [`List::fill`].
pub unsafe fn list<T>(pointer: *mut T) -> Outcome<List<T>> {
    non_null(pointer).map(List)
}

impl<T> List<T> {
    pub fn fill(&self, count: usize, values: impl Iterator<Item = T>) {
        for (index, value) in values.take(count).enumerate() {
            // SAFETY: `index` is below the count.
            unsafe { self.0.add(index).write_unaligned(value) };
        }
    }
}

impl List<c_char> {
    /// Writes as much of `text` as fits before a NUL, and gives how much that was.
    pub fn text(&self, count: usize, text: &str) -> usize {
        let kept = text.len().min(count.saturating_sub(1));
        self.fill(count, text.bytes().take(kept).chain([0]).map(|byte| byte as c_char));
        kept
    }
}

/// The untyped value of a pool attribute, to be taken as 64 bits only for attributes of that size.
pub struct Wide(NonNull<u64>);

/// See [`Wide`].
pub unsafe fn wide(pointer: *mut c_void) -> Outcome<Wide> {
    non_null(pointer.cast()).map(Wide)
}

impl Wide {
    pub fn get(&self) -> u64 {
        // SAFETY: by the type's terms.
        unsafe { self.0.read_unaligned() }
    }

    pub fn set(&self, value: u64) {
        Out(self.0.as_ptr()).set(value);
    }
}

/// As many values to read as the count that will be given to [`Items::get`].
// INVARIANT: null, or valid for reads of as many `T` as the call's count argument says.
pub struct Items<T>(*const T);

/// See [`Items`].
pub unsafe fn items<T>(pointer: *const T) -> Outcome<Items<T>> {
    Ok(Items(pointer))
}

impl<T: Copy> Items<T> {
    pub fn get(&self, count: usize) -> Outcome<Vec<T>> {
        // SAFETY: by the invariant.
        (0..count).map(|index| unsafe { read(non_null(self.0)?.add(index).as_ptr()) }).collect()
    }
}

/// Room for the value of a pointer attribute, of the size that the attribute has.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Untyped(*mut c_void);

/// See [`Untyped`].
pub unsafe fn untyped(pointer: *mut c_void) -> Outcome<Untyped> {
    non_null(pointer).map(|_| Untyped(pointer))
}

/// A list of [`Untyped`].
pub unsafe fn untyped_items(pointer: *mut *mut c_void) -> Outcome<Items<Untyped>> {
    Ok(Items(pointer.cast()))
}

impl Untyped {
    /// Callers keep a flag in a `bool` or in a zeroed integer, so it takes one byte.
    pub fn set(self, value: Value) {
        match value {
            Value::Flag(value) => Out(self.0.cast()).set(value),
            Value::Int(value) => Out(self.0.cast()).set(value),
            Value::Wide(value) => Out(self.0.cast()).set(value),
        }
    }
}

/// A function to call in a stream's order, with the data that the call also gives.
pub unsafe fn host_function(function: CUhostFn) -> Outcome<impl Fn(*mut c_void) -> HostFunction> {
    let function = function.ok_or_else(|| Refusal::invalid("the function is null"))?;
    // SAFETY: the caller passed it to be called with that data, on any thread.
    Ok(move |data| unsafe { HostFunction::new(false, move |_| function(data)) })
}

type FromCode<Status> = fn(u32) -> Status;

/// As [`host_function`], for one that is also told its stream and that stream's status.
pub unsafe fn stream_callback<Status: 'static>(
    function: Option<unsafe extern "C" fn(CUstream, Status, *mut c_void)>,
) -> Outcome<impl Fn(Id, FromCode<Status>, *mut c_void) -> HostFunction> {
    let function = function.ok_or_else(|| Refusal::invalid("the callback is null"))?;
    // SAFETY: the caller passed it to be called with that data, on any thread.
    Ok(move |stream, status: FromCode<Status>, data| unsafe {
        HostFunction::new(true, move |code| function(handle(stream), status(code.0), data))
    })
}
