//! Where things are in the generic address space.
//!
//! Global memory has the addresses that the driver gave out. Shared memory, local memory and functions
//! each have a window below those. In shared and local memory, each variable is in the middle of a
//! megabyte of its own, so an index that is off finds nothing, and shows which variable was meant.

use crate::interpreter::op::Space;

const WINDOW_BITS: u32 = 48;
const FUNCTIONS: u64 = 0x0c00 << WINDOW_BITS;
const LOCAL: u64 = 0x0d00 << WINDOW_BITS;
const SHARED: u64 = 0x0e00 << WINDOW_BITS;

const VARIABLE_BITS: u32 = 20;
/// It is also all the local memory that a GPU gives a thread.
pub const MAX_VARIABLE_BYTES: usize = 1 << (VARIABLE_BITS - 1);
/// Shared addresses have 32 bits, and the first megabyte is left to null pointers.
pub const MAX_SHARED_VARIABLES: usize = (1 << (32 - VARIABLE_BITS)) - 1;
/// C++ uses the low bits of a pointer to a member function.
const FUNCTION_ALIGN: u64 = 16;

pub fn of_variable(number: usize) -> u64 {
    ((number as u64 + 1) << VARIABLE_BITS) + MAX_VARIABLE_BYTES as u64
}

/// The number of the variable that `address` is nearest to, and its offset from that. An offset from
/// before the variable has wrapped around.
#[inline]
pub fn to_variable(address: u64) -> (usize, usize) {
    let within = address as usize % (1 << VARIABLE_BITS);
    (((address >> VARIABLE_BITS) as usize).wrapping_sub(1), within.wrapping_sub(MAX_VARIABLE_BYTES))
}

pub fn of_function(symbol: usize) -> u64 {
    FUNCTIONS + symbol as u64 * FUNCTION_ALIGN
}

pub fn to_function(address: u64) -> Option<usize> {
    let offset = address.checked_sub(FUNCTIONS)?;
    offset.is_multiple_of(FUNCTION_ALIGN).then_some((offset / FUNCTION_ALIGN) as usize)
}

#[inline]
pub fn space_of(generic: u64) -> Space {
    match generic >> WINDOW_BITS << WINDOW_BITS {
        SHARED => Space::Shared,
        LOCAL => Space::Local,
        _ => Space::Global,
    }
}

#[inline]
pub fn to_generic(space: Space, address: u64) -> u64 {
    let (window, bits) = match space {
        Space::Shared => (SHARED, u32::MAX.into()),
        Space::Local => (LOCAL, u64::MAX),
        Space::Global | Space::Generic => (0, u64::MAX),
    };
    window.wrapping_add(address & bits)
}

#[inline]
pub fn from_generic(space: Space, generic: u64) -> u64 {
    generic.wrapping_sub(to_generic(space, 0))
}
