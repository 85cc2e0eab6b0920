//! The record of every object: what it is, whose it is, and when it was last used.

use std::collections::{BTreeMap, VecDeque};
use std::fmt;
use std::ops::Index;
use std::sync::atomic::{AtomicU64, Ordering};

use cuda_ptx::source_name;
use cuda_sys::*;

use super::{Clock, Origin};
use crate::report::{Outcome, Refusal, ViolationKind};

/// A handle, or the first address of some memory.
pub type Id = u64;

/// How many released objects can still be named in a report.
const REMEMBERED: usize = 4096;

/// The unused addresses on each side of some memory, so that a wrong index finds no other.
const GAP: u64 = 1 << 32;

const FIRST_ID: Id = 0x0f4c_0000_0000_0000;
static NEXT_ID: AtomicU64 = AtomicU64::new(FIRST_ID);

/// Whether some instance may have given out `word` as a handle or a device address.
pub fn was_issued(word: u64) -> bool {
    (FIRST_ID..NEXT_ID.load(Ordering::Relaxed)).contains(&word)
}

/// Whether `address` is neither about null nor where a device's addresses lie.
pub fn may_be_host(address: u64) -> bool {
    (1 << 12..FIRST_ID).contains(&address)
}

/// Reserves an id and the `size` addresses from it. Ids are never reused, by any instance, and lie
/// where no host address or likely integer does. They are aligned to 512, as an H100's allocations
/// are, and to nothing more.
pub fn fresh_id(size: usize) -> Id {
    let gap = if size == 0 { 0 } else { GAP };
    let reserved = 2 * gap + (size as u64).next_multiple_of(1024) + 1024;
    NEXT_ID.fetch_add(reserved, Ordering::Relaxed) + gap + 512
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Memory,
    PoolMemory,
    Pinned,
    Registered,
    Managed,
    Global,
    /// From `malloc` in a kernel.
    Heap,
    Array,
    Mipmap,
    Pool,
    Stream,
    Event,
    Texture,
    Surface,
    Module,
    Function,
    Library,
    Kernel,
    Linker,
    Graph,
    GraphExec,
    Graphics,
    ExternalMemory,
    Semaphore,
}

impl Kind {
    pub fn is_host(self) -> bool {
        matches!(self, Self::Pinned | Self::Registered | Self::Managed)
    }

    /// Whether it is a device's, and so serves each of the device's contexts.
    pub fn is_pooled(self) -> bool {
        matches!(self, Self::Pool | Self::PoolMemory)
    }

    /// Whether a device address can point into it.
    pub fn is_linear(self) -> bool {
        self.is_host()
            || matches!(self, Self::Memory | Self::PoolMemory | Self::Global | Self::Heap)
    }
}

pub struct Record {
    pub id: Id,
    pub kind: Kind,
    /// For a global or a kernel it is the symbol, since demangling is slow and seldom needed.
    label: String,
    pub made_by: (&'static str, u64),
    pub size: usize,
    /// The key of its context, which also tells its device.
    pub device: usize,
    /// Not the caller's to release: a mip level, a global, a default stream.
    pub borrowed: bool,
    /// The borrowed objects that go when this one does.
    pub parts: Vec<Id>,
    /// The object that has this one among its parts.
    pub whole: Option<Id>,
    /// Its context was destroyed under it, so it can be neither used nor released.
    pub orphaned: bool,
    /// The latest work to use it, on each queue.
    pub users: Vec<Origin>,
    /// A stream-ordered allocation exists after this work.
    pub allocated: Option<super::Position>,
    /// A stream-ordered free has been queued, after this work.
    pub freed: Option<Clock>,
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (function, call) = self.made_by;
        match self.kind {
            Kind::Global => write!(f, "global `{}`", source_name(&self.label)),
            Kind::Function => write!(f, "kernel `{}`", source_name(&self.label)),
            _ => f.write_str(&self.label),
        }?;
        write!(f, " {:#x} (", self.id)?;
        if self.size > 0 {
            write!(f, "{} bytes, ", self.size)?;
        }
        write!(f, "from {function}, call {call})")
    }
}

impl Record {
    pub fn new(id: Id, kind: Kind, label: String, device: usize, by: (&'static str, u64)) -> Self {
        Self {
            id,
            kind,
            label,
            made_by: by,
            size: 0,
            device,
            borrowed: false,
            parts: Vec::new(),
            whole: None,
            orphaned: false,
            users: Vec::new(),
            allocated: None,
            freed: None,
        }
    }

    fn spans(&self, address: u64) -> bool {
        address - self.id < self.size.max(1) as u64
    }
}

#[derive(Default)]
pub struct Registry {
    pub live: BTreeMap<Id, Record>,
    /// The latest objects to go, each with the call that released it.
    gone: VecDeque<(Record, &'static str)>,
}

impl Index<Id> for Registry {
    type Output = Record;

    fn index(&self, id: Id) -> &Record {
        &self.live[&id]
    }
}

impl Registry {
    /// The object that `address` points into, if it has not been erased.
    pub fn containing(&self, address: u64) -> Option<&Record> {
        let (_, record) = self.live.range(..=address).next_back()?;
        record.spans(address).then_some(record)
    }

    /// The linear memory that `address` points into, or has run off either end of.
    pub fn nearest_memory(&self, address: u64) -> Option<&Record> {
        let neighbours =
            [self.live.range(..=address).next_back(), self.live.range(address..).next()];
        let near = |record: &&Record| {
            // Pinned memory has the host's address, with no gap around it.
            let gap = if record.kind.is_host() { 4096 } else { GAP };
            (record.id.saturating_sub(gap)..record.id + record.size as u64 + gap).contains(&address)
        };
        neighbours
            .into_iter()
            .flatten()
            .map(|(_, record)| record)
            .filter(|it| it.kind.is_linear())
            .find(near)
    }

    /// The object `id`, which must be a `kind` that new calls may use.
    pub fn get(&self, id: Id, kind: Kind) -> Outcome<&Record> {
        let found = match self.live.get(&id) {
            Some(record) if record.kind == kind => usable(record),
            Some(record) => Err(ViolationKind::Misuse.because(format!("{record} is no {kind:?}"))),
            None => Err(self.missing(id, &format!("{kind:?}"))),
        };
        let addressed = kind.is_linear() || matches!(kind, Kind::Texture | Kind::Surface);
        found.map_err(|e| if addressed { e } else { e.with_status(CUDA_ERROR_INVALID_HANDLE) })
    }

    /// Explains why `address` leads to no `wanted`.
    pub fn missing(&self, address: u64, wanted: &str) -> Refusal {
        if let Some(refusal) = self.released(address) {
            return refusal;
        }
        match self.live.range(..=address).next_back() {
            Some((_, near)) if near.kind.is_linear() && near.spans(address) => {
                let offset = address - near.id;
                ViolationKind::Misuse.because(format!("{address:#x} is {offset} bytes into {near}"))
            }
            Some((_, near))
                if near.kind.is_linear() && address - near.id < 2 * near.size as u64 + 512 =>
            {
                let offset = address - near.id;
                ViolationKind::Overrun.because(format!("byte {offset} is past the end of {near}"))
            }
            _ => ViolationKind::Misuse.because(format!("{address:#x} is no {wanted} of this GPU")),
        }
    }

    /// The report for `address`, if it points into something that is gone.
    pub fn released(&self, address: u64) -> Option<Refusal> {
        let mut gone = self.gone.iter().rev();
        let (record, by) =
            gone.find(|(record, _)| record.id <= address && record.spans(address))?;
        Some(ViolationKind::UseAfterFree.because(format!("{record} was released by {by}")))
    }

    pub fn remember(&mut self, record: Record, by: &'static str) {
        if self.gone.len() == REMEMBERED {
            self.gone.pop_front();
        }
        self.gone.push_back((record, by));
    }

    pub fn leaks(&self) -> impl Iterator<Item = String> {
        let owned = self.live.values().filter(|record| !record.borrowed && record.freed.is_none());
        owned.map(Record::to_string)
    }
}

/// Refuses an object that still has a record, but is over as far as new calls are concerned.
pub fn usable(record: &Record) -> Outcome<&Record> {
    let reason = match record {
        Record { freed: Some(_), .. } => "was released by cuMemFreeAsync",
        Record { orphaned: true, .. } => "went with its context",
        _ => return Ok(record),
    };
    Err(ViolationKind::UseAfterFree.because(format!("{record} {reason}")))
}
