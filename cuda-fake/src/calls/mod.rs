//! What each driver function does, in safe code: its checks first, then its effect on the model.

mod array;
mod context;
mod copy;
mod current;
mod external;
mod fill;
mod graph;
mod graphics;
mod host;
mod kernel;
mod launch;
mod library;
mod link;
mod memory;
mod module;
mod pointer;
mod stream;
mod texture;

pub(super) use context::no_peer_access;
pub(super) use copy::{End, Memory};
pub(super) use graph::Graph;
pub(super) use kernel::packed_params;
pub(super) use launch::LaunchSize;
pub(super) use library::Library;
pub(super) use link::{LINKED_MAGIC, LINKED_TEXT, Linker};
pub(super) use memory::Pool;
pub(super) use module::{Function, Module};
pub(super) use pointer::{PointerInfo, Value};
pub(super) use stream::{Event, PRIORITIES, Stream};
pub(super) use texture::{Resource, Surface, Texture};
