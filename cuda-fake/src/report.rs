//! What the fake has to say about a call: a violation, or a plain refusal.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{CStr, CString};
use std::fmt;

use cuda_sys::{CUDA_ERROR_INVALID_VALUE, CUresult};

use crate::model::thread_number;

/// A broken rule: something that a GPU may get wrong, silently or only now and then.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Violation {
    /// Which rule was broken.
    pub kind: ViolationKind,
    /// What happened, and to which object.
    pub message: String,
}

/// The rules that a [`Violation`] can break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ViolationKind {
    /// An access that is not wholly inside one allocation.
    Overrun,
    /// Two accesses to the same bytes, one of them a write, that nothing puts in order: by two
    /// streams, or by two threads of a kernel.
    Race,
    /// A use of an object that is gone.
    UseAfterFree,
    /// An object was released before anything had waited for the work that uses it.
    FreedInUse,
    /// An object was released twice.
    DoubleFree,
    /// No context was current, or not the one that the object belongs to.
    WrongContext,
    /// Anything else: a made-up handle, a misaligned access, a fetch that does not suit its texture.
    Misuse,
    /// A kernel's result, branch or address depends on memory or a variable that was never written.
    Uninitialized,
    /// A barrier or a warp sync that not all of its threads reach.
    Deadlock,
    /// A kernel ran past [`Settings::kernel_steps`](crate::Settings::kernel_steps).
    Timeout,
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {}", self.kind, self.message)
    }
}

// A failed `assert_eq!(gpu.violations(), [])` should read as sentences.
impl fmt::Debug for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Why a call or a kernel failed.
#[derive(Clone, Debug)]
pub(super) struct Refusal {
    pub status: CUresult,
    pub reason: String,
    /// `None` where a correct program may meet this refusal: a limit, a missing name.
    pub violation: Option<ViolationKind>,
}

pub(super) type Outcome<T = ()> = Result<T, Refusal>;

impl Refusal {
    pub fn new(status: CUresult, reason: impl Into<String>) -> Self {
        Self { status, reason: reason.into(), violation: None }
    }

    pub fn invalid(reason: impl Into<String>) -> Self {
        Self::new(CUDA_ERROR_INVALID_VALUE, reason)
    }

    pub fn with_status(self, status: CUresult) -> Self {
        Self { status, ..self }
    }
}

impl ViolationKind {
    pub(super) fn because(self, reason: impl Into<String>) -> Refusal {
        Refusal { violation: Some(self), ..Refusal::invalid(reason) }
    }
}

/// What `cuGetErrorString` says.
#[derive(Default)]
pub(super) struct Reasons {
    /// Each thread's latest failed call.
    latest: BTreeMap<u64, Refusal>,
    /// The caller may go on reading these.
    given: BTreeSet<CString>,
}

impl Reasons {
    pub fn note(&mut self, refusal: &Refusal) {
        self.latest.insert(thread_number(), refusal.clone());
    }

    /// Why this thread's latest call failed, if it failed with `status`. Otherwise `name`.
    pub fn explain(&mut self, status: CUresult, name: impl fmt::Display) -> &CStr {
        let latest = self.latest.get(&thread_number()).filter(|latest| latest.status == status);
        let text = latest.map_or_else(|| name.to_string(), |latest| latest.reason.clone());
        self.keep(&text)
    }

    /// `text` as a C string that lasts as long as the machine.
    pub fn keep(&mut self, text: &str) -> &CStr {
        let text = CString::new(text.replace('\0', "")).unwrap_or_default();
        self.given.insert(text.clone());
        self.given.get(&text).expect("it was just inserted")
    }
}

/// Returns `CUDA_ERROR_INVALID_VALUE`, with a formatted reason, unless the condition holds.
macro_rules! require {
    ($condition:expr, $($reason:tt)+) => {
        if !$condition {
            return Err($crate::report::Refusal::invalid(format!($($reason)+)));
        }
    };
}
pub(super) use require;
