//! The routes that are faster than the driver's own. Each declines a copy that it cannot serve or
//! would not speed up, and the driver then takes it.

mod cpu;
mod crew;
mod inline;
mod kernels;
mod lines;
mod ring;
mod staged;

use std::sync::{Mutex, OnceLock};

pub(super) use cpu::prepare_new_memory;
pub(super) use inline::upload as upload_inline;
pub(super) use kernels::{copy as copy_by_kernel, fill as fill_by_kernel};

use super::Memory;
use super::transfer::uses;
use crate::context::{Cache, Mark, Object, lock};
use crate::layout::Plan;
use crate::{Result, Stream};

/// Does a copy to or from ordinary host memory, or gives `None` if the driver should.
pub(super) fn copy_with_host(
    stream: &Stream,
    plan: Plan,
    ends: [Memory<'_>; 2],
) -> Option<Result<()>> {
    if let (Memory::Host(host), true) = (ends[0], plan.is_flat_upload()) {
        let from = host.part(plan.from.address(), plan.bytes());
        if let Some(outcome) = inline::upload(stream, from, plan.to.address(), &uses(ends)) {
            return Some(outcome);
        }
    }
    staged::copy(stream, plan, ends)
}

/// What these routes keep in a context. Each part is made when a copy first needs it.
#[derive(Default)]
struct Kept {
    rings: Mutex<ring::Rings>,
    crew: Mutex<crew::Berth>,
    /// `None` if the driver could not load them.
    kernels: OnceLock<Option<kernels::Kernels>>,
}

impl Cache for Kept {
    fn release(&self, closing: bool, retire: &mut dyn FnMut(Box<dyn Object>, Vec<Mark>)) {
        let rings = lock(&self.rings).take_idle();
        rings.into_iter().for_each(|ring| ring.retire(retire));
        let crew = lock(&self.crew).take_idle();
        drop(crew);
        // Queued work and graphs may use the kernels for as long as the context lives.
        if let (true, Some(Some(kernels))) = (closing, self.kernels.get()) {
            retire(Box::new(*kernels), Vec::new());
        }
    }
}
