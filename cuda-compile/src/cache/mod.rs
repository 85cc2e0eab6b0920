//! Results kept on disk between runs.
//!
//! An entry is a file named after its key. It holds a checksum, the state of each file that the
//! result depends on, and the result. Whatever goes wrong here, the caller just compiles again.

mod inputs;

use std::env;
use std::fs::{self, File, Metadata};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use borsh::{BorshDeserialize, BorshSerialize};
use sha2::{Digest, Sha256};

pub(crate) use inputs::{Inputs, Stamp, stamp};

/// Gives the limit in MiB. With 0 there is no cache.
const LIMIT_VARIABLE: &str = "CUDA_TEX_CACHE_MIB";
const DEFAULT_LIMIT_MIB: u64 = 256;
/// An entry counts as at least this, which bounds their number too.
const LEAST_BYTES: u64 = 16 << 10;
/// Every file that the cache writes ends so. It deletes no other.
const SUFFIX: &str = ".cuda-tex";

pub(crate) type Hash = [u8; 32];

pub(crate) fn hash(value: &impl BorshSerialize) -> Hash {
    Sha256::digest(borsh::to_vec(value).expect("no text is 4 GiB long")).into()
}

/// The user's folder for this library's caches.
pub(crate) fn home() -> Option<PathBuf> {
    let named = ["XDG_CACHE_HOME", "LOCALAPPDATA"].into_iter().filter_map(env::var_os);
    let mut folders =
        named.map(PathBuf::from).chain(env::home_dir().map(|home| home.join(".cache")));
    Some(folders.find(|folder| folder.is_absolute())?.join("cuda-tex"))
}

/// Where a program keeps its results.
#[derive(Clone, Debug, Default)]
pub(crate) enum Location {
    #[default]
    Home,
    Folder(PathBuf),
    Nowhere,
}

pub(crate) struct Cache {
    folder: PathBuf,
    limit_bytes: u64,
}

impl Cache {
    pub fn at(location: &Location) -> Option<Self> {
        let folder = match location {
            Location::Home => home()?.join("compiled"),
            Location::Folder(folder) => folder.clone(),
            Location::Nowhere => return None,
        };
        let limit = env::var(LIMIT_VARIABLE).ok().and_then(|text| text.trim().parse().ok());
        let limit_bytes = limit.unwrap_or(DEFAULT_LIMIT_MIB).saturating_mul(1 << 20);
        (limit_bytes > 0).then_some(Self { folder, limit_bytes })
    }

    fn path(&self, key: &Hash) -> PathBuf {
        let name = hash(&(env!("CARGO_PKG_VERSION"), key)).map(|byte| format!("{byte:02x}"));
        self.folder.join(name.concat() + SUFFIX)
    }

    /// The value for `key`, if it is whole and its inputs are as they were.
    pub fn get<T: BorshDeserialize>(&self, key: &Hash) -> Option<T> {
        let (mut file, mut bytes) = (File::open(self.path(key)).ok()?, Vec::new());
        file.metadata().ok().filter(|it| is_own(it) && it.len() <= self.limit_bytes)?;
        file.read_to_end(&mut bytes).ok()?;
        let (checksum, body) = bytes.split_first_chunk::<32>()?;
        let body = (*checksum == hash(&(key, body))).then_some(body)?;
        let (inputs, value): (Vec<inputs::Input>, T) = borsh::from_slice(body).ok()?;
        if !inputs.iter().all(inputs::is_unchanged) {
            return None;
        }
        // The entries that were used longest ago are the first to go.
        _ = file.set_modified(SystemTime::now());
        Some(value)
    }

    pub fn put(&self, key: &Hash, inputs: Inputs, value: &impl BorshSerialize) {
        if let Some(inputs) = inputs.finish() {
            _ = borsh::to_vec(&(inputs, value)).and_then(|body| self.write(key, &body));
        }
    }

    fn write(&self, key: &Hash, body: &[u8]) -> io::Result<()> {
        create_own(&self.folder)?;
        let size_bytes = (size_of::<Hash>() + body.len()) as u64;
        let Some(room_bytes) = self.limit_bytes.checked_sub(size_bytes.max(LEAST_BYTES)) else {
            return Ok(());
        };
        self.shrink_to(room_bytes)?;
        // Other processes see the old entry or the new one, and never a part.
        let mut file = tempfile::Builder::new().suffix(SUFFIX).tempfile_in(&self.folder)?;
        file.write_all(&hash(&(key, body)))?;
        file.write_all(body)?;
        Ok(file.persist(self.path(key)).map(drop)?)
    }

    fn shrink_to(&self, room_bytes: u64) -> io::Result<()> {
        let ours = |entry: fs::DirEntry| {
            entry.file_name().to_str().filter(|name| name.ends_with(SUFFIX))?;
            let found = entry.metadata().ok()?;
            Some((found.modified().ok()?, found.len().max(LEAST_BYTES), entry.path()))
        };
        let mut entries: Vec<_> = fs::read_dir(&self.folder)?.flatten().filter_map(ours).collect();
        entries.sort();
        let mut total_bytes = 0;
        for (_, size_bytes, path) in entries.into_iter().rev() {
            total_bytes += size_bytes;
            if total_bytes > room_bytes {
                _ = fs::remove_file(path);
            }
        }
        Ok(())
    }
}

/// Makes a folder that only this user can enter. One that exists must be this user's.
pub(crate) fn create_own(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    // Under `sudo`, a folder made in another user's home would lock that user out of it.
    let nearest = folder.ancestors().find_map(|folder| fs::metadata(folder).ok());
    if nearest.is_some_and(|found| !is_open_to_us(&found)) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    builder.recursive(true).create(folder)
}

/// Whether no other user can have written a file. Its code would run as ours.
#[cfg(unix)]
fn is_own(file: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    file.uid() == rustix::process::geteuid().as_raw() && file.mode() & 0o022 == 0
}

/// Whether a folder is this user's, or is for all users as `/tmp` is.
#[cfg(unix)]
fn is_open_to_us(folder: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    folder.uid() == rustix::process::geteuid().as_raw() || folder.mode() & 0o022 != 0
}

// Windows keeps other users out of `LOCALAPPDATA`.
#[cfg(not(unix))]
fn is_own(_: &Metadata) -> bool {
    true
}

#[cfg(not(unix))]
use is_own as is_open_to_us;
