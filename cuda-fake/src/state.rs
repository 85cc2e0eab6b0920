//! Everything that one fake machine remembers.

use std::collections::BTreeMap;
use std::ffi::CString;
use std::sync::Arc;

use cuda_sys::*;
use rustc_hash::FxHashMap;

use super::calls::{
    Event, Function, Graph, Library, Linker, Module, Pool, Stream, Surface, Texture,
};
use super::faults::Calls;
use super::hold::{Blocked, Gate};
use super::launch::StandIn;
use super::model::{Block, Contexts, Id, Queues, Registry, Shape};
use super::report::{Reasons, Refusal, Violation};
use super::settings::Settings;

/// A broken loop can break a rule millions of times; the first reports say it all.
const MAX_VIOLATIONS: usize = 1000;

#[derive(Default)]
pub(super) struct State {
    pub settings: Settings,
    pub calls: Calls,
    pub violations: Vec<Violation>,
    pub last_refusal: Option<String>,
    pub reasons: Reasons,
    pub printed: String,
    pub host_waits: u64,
    pub stand_ins: FxHashMap<String, StandIn>,

    /// The process that has called `cuInit`.
    pub process: Option<u32>,
    pub contexts: Contexts,
    /// Each thread's stack of current contexts, as keys.
    pub current: FxHashMap<u64, Vec<usize>>,
    /// The threads that have left the default capture mode.
    pub capture_modes: BTreeMap<u64, CUstreamCaptureMode>,
    /// What `cudaGetLastError` gives each thread.
    pub last_errors: BTreeMap<u64, cudaError_t>,
    pub queues: Queues,
    pub gates: Vec<Arc<Gate>>,
    /// Where waits are put off until a semaphore has been signalled.
    pub signal_gate: Arc<Gate>,
    pub blocked: Option<Blocked>,

    // The registry knows every object's owner and lifetime; the maps below hold the rest, by the
    // same key.
    pub registry: Registry,
    pub blocks: FxHashMap<Id, Block>,
    /// The block behind each range of pinned host addresses.
    pub pinned: BTreeMap<usize, Id>,
    pub pools: FxHashMap<Id, Pool>,
    pub shapes: FxHashMap<Id, Shape>,
    pub streams: BTreeMap<Id, Stream>,
    pub events: FxHashMap<Id, Event>,
    pub textures: FxHashMap<Id, Texture>,
    pub surfaces: FxHashMap<Id, Surface>,
    pub modules: FxHashMap<Id, Module>,
    pub functions: FxHashMap<Id, Function>,
    pub libraries: BTreeMap<Id, Library>,
    pub kernel_names: BTreeMap<Id, CString>,
    pub linkers: BTreeMap<Id, Linker>,
    pub graphs: FxHashMap<Id, Graph>,
    pub gl: super::model::GlState,
    pub vulkan: super::model::vulkan::VulkanState,
}

impl State {
    pub fn new(settings: Settings) -> Self {
        Self { contexts: Contexts::new(settings.devices), settings, ..Self::default() }
    }

    /// Notes why `culprit`, a call or a piece of queued work, went wrong.
    pub fn report(&mut self, culprit: impl std::fmt::Display, refusal: &Refusal) {
        let message = format!("{culprit}: {}", refusal.reason);
        match refusal.violation {
            Some(kind) if self.violations.len() < MAX_VIOLATIONS => {
                self.violations.push(Violation { kind, message: message.clone() });
            }
            _ => {}
        }
        self.last_refusal = Some(message);
    }

    /// Notes a violation in a call that goes ahead all the same, as it would on a GPU.
    pub fn complain(&mut self, refusal: &Refusal) {
        self.report(self.calls.current, refusal);
    }
}
