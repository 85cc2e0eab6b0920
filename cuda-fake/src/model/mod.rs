//! The machine itself: its memory, the lifetimes of its objects and the order of its work.

mod access;
mod bytes;
mod clock;
mod contexts;
mod format;
pub mod gl;
mod lifetime;
mod memory;
mod queue;
mod registry;
mod shape;
mod threads;
mod transfer;
pub mod vulkan;
mod work;

pub(super) use access::{Footprint, Mode};
pub(super) use bytes::{Bytes, CHUNK, PATTERN};
pub(super) use clock::{Clock, Position};
pub(super) use contexts::{Contexts, ordinal};
pub(super) use format::{Format, Number};
pub(super) use gl::{GlObject, GlState, Registered};
pub(super) use memory::Block;
pub(super) use queue::Queues;
pub(super) use registry::{Id, Kind, Registry, fresh_id, may_be_host, was_issued};
pub(super) use shape::{Geometry, Shape};
pub(super) use threads::{exclusively, process_id, thread_number};
pub(super) use transfer::{Fill, Rows, Side, Target, Transfer};
pub(super) use work::{Origin, Work};
