//! Which compiler a program gets, of those that are installed.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use cuda_ptx::binary::architecture_of;
use cuda_sys::Nvrtc;

use crate::backend::nvcc;
use crate::cache::{Cache, Inputs, Stamp, hash, stamp};
use crate::{CompileError, Result, nvrtc};

/// The compiler that the user asked for. With `None` it is searched for.
#[derive(Clone, Debug)]
pub(crate) enum Choice {
    Nvrtc(Option<Nvrtc>),
    Nvcc(Option<PathBuf>),
}

/// What a program is compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Device {
    /// The compute capability as one number, such as 90.
    pub architecture: u32,
    /// The newest CUDA that the driver supports, as 1000 x major + 10 x minor.
    pub driver_version: u32,
}

/// What a compiler must be able to do.
#[derive(Clone, Copy)]
pub(crate) enum Need<'a> {
    Target(&'a str),
    Device { device: Device, linked: bool },
}

/// How well a compiler meets a need.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    No,
    /// It is newer than the driver, which would have to link its code or compile its PTX.
    Doubtful,
    Yes,
}

#[derive(Clone)]
pub(crate) struct Compiler {
    pub is_nvcc: bool,
    /// `None` for an NVRTC that was made from a table.
    pub path: Option<PathBuf>,
    /// As 1000 x major + 10 x minor.
    pub version: u32,
    pub architectures: Vec<u32>,
    /// NVRTC, if it has been loaded. A result that is in the cache does not need it.
    pub library: Option<Nvrtc>,
}

/// Each path with its stamp, for a key.
pub(crate) fn stamped(paths: &[PathBuf]) -> Vec<(Vec<u8>, Option<Stamp>)> {
    paths.iter().map(|path| (path.as_os_str().as_encoded_bytes().to_vec(), stamp(path))).collect()
}

impl Compiler {
    pub fn choose(choice: &Choice, need: Need<'_>, cache: Option<&Cache>) -> Result<Self> {
        let (is_nvcc, candidates) = match choice {
            Choice::Nvrtc(Some(library)) => return Self::of_nvrtc(library),
            Choice::Nvrtc(None) => (false, Nvrtc::candidates()),
            Choice::Nvcc(named) => (true, nvcc::candidates(named.as_deref())),
        };
        // Asking a compiler what it is takes longer than fetching a result, so the answer is kept.
        // A program's own search path may lead the system's loader to another library.
        let asker = Vec::from_iter(std::env::current_exe().ok().filter(|_| !is_nvcc));
        let asker = asker.first().map(|path| path.as_os_str().as_encoded_bytes());
        let key = hash(&("compiler", is_nvcc, stamped(&candidates), asker, need.key()));
        let kept: Option<(String, _, _)> = cache.and_then(|cache| cache.get(&key));
        if let Some((path, version, architectures)) = kept {
            let path = Some(PathBuf::from(path));
            return Ok(Self { is_nvcc, path, version, architectures, library: None });
        }
        let chosen =
            if is_nvcc { Self::find_nvcc(&candidates, need) } else { Self::find_nvrtc(need) }?;
        if let (Some(cache), Some(path)) = (cache, chosen.path.as_deref().and_then(Path::to_str)) {
            let mut inputs = Inputs::new(SystemTime::now(), [].into_iter());
            inputs.add_program(path.as_ref());
            cache.put(&key, inputs, &(path, chosen.version, &chosen.architectures));
        }
        Ok(chosen)
    }

    fn of_nvrtc(library: &Nvrtc) -> Result<Self> {
        Ok(Self {
            is_nvcc: false,
            path: library.path().map(Path::to_owned),
            version: library.version().unwrap_or(0) as u32,
            architectures: nvrtc::architectures(library)?,
            library: Some(library.clone()),
        })
    }

    fn find_nvrtc(need: Need<'_>) -> Result<Self> {
        let mut best = Self::of_nvrtc(&Nvrtc::load()?)?;
        Nvrtc::load_first(|library| Self::of_nvrtc(library).is_ok_and(|it| best.improve(it, need)));
        Ok(best)
    }

    fn find_nvcc(candidates: &[PathBuf], need: Need<'_>) -> Result<Self> {
        let mut refused = Vec::new();
        let mut usable = candidates.iter().filter_map(|path| {
            nvcc::describe(path)
                .map_err(|why| refused.push(format!("{}: {why}", path.display())))
                .ok()
        });
        let Some(mut best) = usable.next() else {
            return Err(CompileError::NoNvcc { refused });
        };
        if best.fit(need) != Fit::Yes {
            usable.any(|other| best.improve(other, need));
        }
        Ok(best)
    }

    /// Becomes `other` if that fits better, and says whether the search can end.
    fn improve(&mut self, other: Self, need: Need<'_>) -> bool {
        if other.fit(need) > self.fit(need) {
            *self = other;
        }
        self.fit(need) == Fit::Yes
    }

    fn fit(&self, need: Need<'_>) -> Fit {
        let has = |architecture| self.architectures.contains(&architecture);
        match need {
            Need::Target(target) if architecture_of(target).is_none_or(has) => Fit::Yes,
            Need::Target(_) => Fit::No,
            Need::Device { device, .. } if self.target_for(device).is_err() => Fit::No,
            Need::Device { device, linked } => {
                let whole_cubin = !linked && has(device.architecture);
                if whole_cubin || self.version <= device.driver_version {
                    Fit::Yes
                } else {
                    Fit::Doubtful
                }
            }
        }
    }

    /// The target for a device: its own, or PTX for the nearest older one if the compiler predates
    /// it.
    pub fn target_for(&self, Device { architecture, driver_version }: Device) -> Result<String> {
        let (compiler, version) = (self.name(), self.version as i32);
        if self.version / 1000 > driver_version / 1000 {
            let driver_version = driver_version as i32;
            return Err(CompileError::DriverTooOld { compiler, version, driver_version });
        }
        let known = self.architectures.iter().copied();
        match known.clone().filter(|&target| target <= architecture).max() {
            Some(target) if target == architecture => Ok(format!("sm_{target}")),
            Some(target) => Ok(format!("compute_{target}")),
            None => {
                let oldest = known.min().unwrap_or(0);
                Err(CompileError::DeviceTooOld { device: architecture, oldest, version })
            }
        }
    }

    fn name(&self) -> &'static str {
        if self.is_nvcc { "nvcc" } else { "NVRTC" }
    }
}

impl Need<'_> {
    fn key(self) -> (Option<u32>, Option<(u32, bool)>) {
        match self {
            Self::Target(target) => (architecture_of(target), None),
            Self::Device { device, linked } => {
                (Some(device.architecture), Some((device.driver_version, linked)))
            }
        }
    }
}
