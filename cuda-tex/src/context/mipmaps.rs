//! Counts the process's mipmapped arrays, to keep clear of a fault in the driver.
//!
//! Driver 580 frees a mipmapped array in a device reset, and leaves it in a list. The next
//! `cuMipmappedArrayCreate` then writes to that freed host memory.

use std::collections::BTreeMap;
use std::sync::Mutex;

use cuda_sys::CUdevice;

use super::{Api, lock};
use crate::{Error, Result};

/// A device, and the id of its primary context. A reset gives that context a new id.
type Key = (CUdevice, u64);

/// Those that the driver has made and not destroyed, spares included. No count is 0.
struct Counts(BTreeMap<Key, usize>);

static COUNTS: Mutex<Counts> = Mutex::new(Counts(BTreeMap::new()));

impl Counts {
    fn add(&mut self, key: Key) {
        *self.0.entry(key).or_default() += 1;
    }

    fn remove(&mut self, key: Key) {
        self.0.entry(key).and_modify(|count| *count -= 1);
        self.0.retain(|_, count| *count > 0);
    }

    /// Whether an earlier context of the same device ended with some.
    fn has_lost_any(&self, (device, id): Key) -> bool {
        self.0.keys().any(|other| other.0 == device && other.1 != id)
    }
}

impl Api {
    /// `None` for a context that no reset ends. Fakes lack the fault too, and share device numbers.
    fn mipmap_key(&self) -> Option<Key> {
        (self.is_primary() && self.driver().path().is_some()).then(|| (self.device(), self.id()))
    }

    /// Runs `create`, which makes one mipmapped array, unless that would corrupt memory. The context
    /// must have just been seen to be alive.
    pub fn create_mipmap(&self, create: impl FnOnce() -> Result<()>) -> Result<()> {
        let Some(key) = self.mipmap_key() else { return create() };
        if lock(&COUNTS).has_lost_any(key) {
            return Err(Error::MipmapAfterReset { device: key.0 as usize });
        }
        create().map(|()| lock(&COUNTS).add(key))
    }

    /// Notes that the driver has destroyed one that [`create_mipmap`](Self::create_mipmap) made.
    pub fn note_destroyed_mipmap(&self) {
        self.mipmap_key().inspect(|&key| lock(&COUNTS).remove(key));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_an_earlier_context_of_the_same_device_left_counts_as_lost() {
        let mut counts = Counts(BTreeMap::new());
        counts.add((0, 1));
        counts.add((0, 1));
        assert!(!counts.has_lost_any((0, 1)) && !counts.has_lost_any((1, 2)));
        counts.remove((0, 1));
        assert!(counts.has_lost_any((0, 3)));
        counts.remove((0, 1));
        assert!(!counts.has_lost_any((0, 3)) && counts.0.is_empty());
    }
}
