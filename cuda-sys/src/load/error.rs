//! Why a library could not be loaded.

use std::fmt;
use std::path::{Path, PathBuf};

use super::Search;

/// No usable library was loaded. Its text lists each place tried and why it failed.
#[derive(Clone, PartialEq, Eq)]
pub struct LoadError {
    library: &'static str,
    /// What to do about it. `None` when the file was named outright, so there was no search.
    advice: Option<&'static str>,
    attempts: Vec<Attempt>,
}

/// One place that was tried.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// What led here, such as `CUDA_HOME` or `system loader`.
    pub origin: &'static str,
    /// The file, or the bare name given to the system's loader. `*` stands for any text.
    pub path: PathBuf,
    /// Why it was not taken.
    pub failure: Failure,
}

/// Why one place gave no library.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Failure {
    /// There is no such file.
    NotFound,
    /// The system's loader might have taken the file from the working directory, so was not asked.
    WorkingDirectory,
    /// It is the toolkit's stub of the driver, which exists only for linking.
    Stub,
    /// The file is there, and the system's loader gave this reason for not loading it.
    Unloadable(String),
    /// It is some other library.
    WrongLibrary,
    /// It is a runtime of this version (1000 x major + 10 x minor), whose ABI is not known.
    UnsupportedVersion(i32),
}

impl Attempt {
    pub(crate) fn new(origin: &'static str, path: &Path, failure: Failure) -> Self {
        let path = path.to_owned();
        Self { origin, path, failure }
    }
}

impl LoadError {
    pub(crate) fn named(search: &Search, attempt: Attempt) -> Self {
        Self { library: search.library, advice: None, attempts: vec![attempt] }
    }

    pub(crate) fn searched(search: &Search, attempts: Vec<Attempt>) -> Self {
        Self { library: search.library, advice: Some(search.advice), attempts }
    }

    /// Whether this machine simply does not have the library: the search met nothing, or only the
    /// toolkit's stub. False if a file is there but broken, and for a file named outright.
    pub fn is_absent(&self) -> bool {
        use Failure::{NotFound, Stub, WorkingDirectory};
        let mut failures = self.attempts.iter().map(|attempt| &attempt.failure);
        self.advice.is_some()
            && failures.all(|why| matches!(why, NotFound | Stub | WorkingDirectory))
    }

    /// Each place that was tried, in order.
    pub fn attempts(&self) -> &[Attempt] {
        &self.attempts
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = if self.is_absent() { "find" } else { "load" };
        write!(f, "could not {verb} {}", self.library)?;
        let Some(advice) = self.advice else {
            return (self.attempts.iter()).try_for_each(|attempt| write!(f, ": {attempt}"));
        };
        write!(f, "; {advice}. Tried:")?;
        (self.attempts.iter()).try_for_each(|attempt| write!(f, "\n  {attempt}"))
    }
}

// `unwrap` and `main` print errors with `Debug`, and the list is what their reader needs.
impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for LoadError {}

impl fmt::Display for Attempt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}): {}", self.path.display(), self.origin, self.failure)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFound => f.write_str("not found"),
            Self::WorkingDirectory => f.write_str(
                "skipped, as an empty or `.` entry of LD_LIBRARY_PATH leads to a file of that name \
                 in the working directory",
            ),
            Self::Stub => f.write_str("the toolkit's stub library, which is only for linking"),
            Self::Unloadable(reason) => f.write_str(reason),
            Self::WrongLibrary => f.write_str("another library: it lacks the expected functions"),
            Self::UnsupportedVersion(version) => {
                let (major, minor) = (version / 1000, version % 1000 / 10);
                write!(f, "version {major}.{minor}, but only 12 and 13 are supported")
            }
        }
    }
}
