//! The machine itself: its memory, the lifetimes of its objects and the order of its work.

mod access;
mod bytes;
mod clock;
mod format;
pub mod gl;
mod ledger;
mod lifetime;
mod memory;
mod queue;
mod shape;
mod threads;
mod transfer;
mod work;

pub(super) use access::{Footprint, Mode};
pub(super) use bytes::{Bytes, PATTERN};
pub(super) use clock::{Clock, Stamp};
pub(super) use format::{Format, Number};
pub(super) use gl::{GlObject, GlState, Registered};
pub(super) use ledger::{Id, Kind, Ledger, fresh_id, was_issued};
pub(super) use memory::Block;
pub(super) use queue::Queues;
pub(super) use shape::{Geometry, Shape};
pub(super) use threads::{exclusively, thread_number};
pub(super) use transfer::{Fill, Place, Rows, Side, Transfer};
pub(super) use work::{Origin, Work};
