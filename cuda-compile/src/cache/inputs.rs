//! The files that a result depends on: those that were read, and those whose absence let them be.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::{Hash, hash};
use crate::source::includes;

/// A file's size, its number, and the times in nanoseconds at which it was modified and changed.
pub(crate) type Stamp = [u64; 4];

/// A file's stamp if that is sure to change with its contents, and otherwise their hash. Both are
/// `None` where there is no file.
type State = (Option<Stamp>, Option<Hash>);

pub(super) type Input = (String, State);

/// The coarsest step of a file system's clock. A file may change twice in it and keep its stamp.
const CLOCK_STEP: Duration = Duration::from_secs(2);

fn nanoseconds(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_nanos() as u64)
}

fn stamp_of(file: &Metadata) -> Stamp {
    let modified = file.modified().map_or(0, nanoseconds);
    #[cfg(unix)]
    let (number, changed) = {
        use std::os::unix::fs::MetadataExt;
        let changed = Duration::new(file.ctime().max(0) as u64, file.ctime_nsec() as u32);
        (file.ino(), changed.as_nanos() as u64)
    };
    #[cfg(not(unix))]
    let (number, changed) = (0, modified);
    [file.len(), number, modified, changed]
}

pub(crate) fn stamp(path: &Path) -> Option<Stamp> {
    fs::metadata(path).ok().map(|file| stamp_of(&file))
}

pub(super) fn is_unchanged((path, state): &Input) -> bool {
    match *state {
        (Some(known), _) => stamp(path.as_ref()) == Some(known),
        (None, Some(known)) => fs::read(path).is_ok_and(|bytes| hash(&bytes) == known),
        (None, None) => !Path::new(path).exists(),
    }
}

/// Gathers the inputs of a compilation, after it has run.
pub(crate) struct Inputs {
    started: u64,
    /// Where the compiler looks for headers. Their order does not matter: every place counts.
    pub folders: Vec<PathBuf>,
    /// The paths that have been looked at, and those whose contents are part of the key.
    seen: HashSet<PathBuf>,
    /// `None` once something is met that an entry could not keep track of.
    states: Option<BTreeMap<String, State>>,
}

impl Inputs {
    pub fn new<'a>(started: SystemTime, keyed: impl Iterator<Item = &'a Path>) -> Self {
        let seen = keyed.map(Path::to_owned).collect();
        Self {
            started: nanoseconds(started),
            folders: Vec::new(),
            seen,
            states: Some(BTreeMap::new()),
        }
    }

    /// Keeps the result out of the cache.
    pub fn give_up(&mut self) {
        self.states = None;
    }

    pub(super) fn finish(self) -> Option<BTreeMap<String, State>> {
        self.states
    }

    fn record(&mut self, path: &Path, state: Option<State>) {
        match (path.to_str(), state, &mut self.states) {
            (Some(path), Some(state), Some(states)) => _ = states.insert(path.to_owned(), state),
            _ => self.give_up(),
        }
    }

    /// Depends on the stamp of a file that is too large to hash, and is never edited in place.
    pub fn add_program(&mut self, path: &Path) {
        self.record(path, Some((stamp(path), None)));
    }

    /// Depends on what is at `path`, and says whether that is a file which was not yet known.
    pub fn add(&mut self, path: &Path) -> bool {
        if !self.seen.insert(path.to_owned()) {
            return false;
        }
        let Ok(file) = fs::metadata(path) else {
            // One missing folder stands for all that is looked for in it.
            let missing = path.ancestors().take_while(|path| !path.exists()).last();
            self.record(missing.unwrap_or(path), Some((None, None)));
            return false;
        };
        let stamp @ [.., changed] = stamp_of(&file);
        let state = if !file.is_file()
            || (cfg!(unix) && changed.saturating_add(CLOCK_STEP.as_nanos() as u64) < self.started)
        {
            Some((Some(stamp), None))
        } else if changed <= self.started {
            fs::read(path).ok().map(|bytes| (None, Some(hash(&bytes))))
        } else {
            // The compiler may have read it before or after the change.
            None
        };
        self.record(path, state);
        file.is_file()
    }

    /// Depends on each place where the header `name` could be, and gives the new files among them.
    pub fn look_for(&mut self, name: &Path, beside: Option<&Path>) -> Vec<PathBuf> {
        let folders = beside.into_iter().chain(self.folders.iter().map(PathBuf::as_path));
        let mut places: Vec<_> = folders.map(|folder| folder.join(name)).collect();
        places.retain(|path| path.is_absolute() && self.add(path));
        places
    }

    /// As `look_for`, for each header that `text` names.
    pub fn look_for_includes(&mut self, text: &[u8], path: &Path) -> Vec<PathBuf> {
        let look = |include: crate::source::Include<'_>| {
            let beside = path.parent().filter(|_| include.quoted);
            Some(self.look_for(include.name?.as_ref(), beside))
        };
        includes(text).into_iter().filter_map(look).flatten().collect()
    }

    /// As `look_for`, for each name by which a macro may have spelled the file `path`.
    pub fn look_for_namesakes(&mut self, path: &Path) {
        let names: Vec<_> =
            self.folders.iter().filter_map(|it| path.strip_prefix(it).ok()).collect();
        for name in names {
            self.look_for(name, None);
        }
    }
}
