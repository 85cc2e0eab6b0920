//! Where each library is looked for, in order.

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::{Attempt, Failure, LoadError, Opened};
use Location::{Fixed, Listed, Loaded, Loader, Python, Toolkit, Under, UsualToolkit};

/// How to find one library.
pub(crate) struct Search {
    pub library: &'static str,
    /// Names the file outright, in place of the search.
    pub variable: &'static str,
    pub advice: &'static str,
    /// The library's file names, the preferred one first.
    pub files: &'static [&'static str],
    locations: &'static [Location],
}

/// In a folder's name, `*` stands for any text.
enum Location {
    /// Among the libraries that the process has loaded.
    Loaded,
    /// Wherever the system's loader finds the bare name.
    Loader,
    /// Each folder of a search path.
    Listed(&'static str, &'static str),
    /// Folders under the one that a variable names.
    Under(&'static str, &'static [&'static str]),
    /// The same, where the variable names a whole toolkit.
    Toolkit(&'static str, &'static [&'static str]),
    /// Where installers put a toolkit.
    UsualToolkit,
    /// Folders under the installation of the first Python on `PATH`.
    Python(&'static [&'static str]),
    Fixed(&'static [&'static str]),
}

const fn by_os<T: Copy>(linux: T, windows: T) -> T {
    if cfg!(windows) { windows } else { linux }
}

/// The loader stops at the first match, which may be a stub, so its path is walked again.
const LIBRARY_PATH: Location = Listed(by_os("LD_LIBRARY_PATH", "PATH"), "");

const MULTIARCH: &str = if cfg!(target_arch = "aarch64") {
    "/usr/lib/aarch64-linux-gnu"
} else {
    "/usr/lib/x86_64-linux-gnu"
};

pub(crate) const DRIVER: Search = Search {
    library: "the CUDA driver",
    variable: "CUDA_SYS_DRIVER",
    advice: "install NVIDIA's driver, or name its library in CUDA_SYS_DRIVER",
    files: by_os(&["libcuda.so.1", "libcuda.so"], &["nvcuda.dll"]),
    locations: &[
        Loaded,
        Loader,
        LIBRARY_PATH,
        // WSL, containers, NixOS, then the distributions.
        Fixed(by_os(
            &[
                "/usr/lib/wsl/lib",
                "/usr/local/nvidia/lib64",
                "/run/opengl-driver/lib",
                MULTIARCH,
                "/usr/lib64",
            ],
            &[],
        )),
    ],
};

const USUAL_TOOLKITS: &[&str] = by_os(&["/usr/local/cuda", "/opt/cuda"], &[]);
const TOOLKIT: &[&str] = by_os(&["lib64", "lib", "targets/*/lib"], &["bin/x64", "bin"]);
const CONDA: &[&str] = by_os(&["lib", "targets/*/lib"], &["Library/bin/x64", "Library/bin", "bin"]);
const WHEELS: &[&str] = by_os(
    &["lib*/python3*/*-packages/nvidia/cu*/lib"],
    &["Lib/site-packages/nvidia/cu*/bin", "Lib/site-packages/nvidia/cu*/bin/x86_64"],
);

const TOOLKIT_LOCATIONS: &[Location] = &[
    Loaded,
    Loader,
    LIBRARY_PATH,
    Toolkit("CUDA_HOME", TOOLKIT),
    Toolkit("CUDA_PATH", TOOLKIT),
    Toolkit("CONDA_PREFIX", CONDA),
    Under("VIRTUAL_ENV", WHEELS),
    Under("CONDA_PREFIX", WHEELS),
    Listed("PYTHONPATH", by_os("nvidia/cu*/lib", "nvidia/cu*/bin")),
    #[cfg(windows)]
    Listed("PYTHONPATH", "nvidia/cu*/bin/x86_64"),
    Python(WHEELS),
    // `pip install --user`, and pyenv, whose Python on `PATH` is only a shim.
    Under("HOME", by_os(&[".local/lib/python3*/site-packages/nvidia/cu*/lib"], &[])),
    Under("PYENV_ROOT", by_os(&["versions/*/lib/python3*/site-packages/nvidia/cu*/lib"], &[])),
    UsualToolkit,
];

pub(crate) const RUNTIME: Search = Search {
    library: "the CUDA runtime",
    variable: "CUDA_SYS_RUNTIME",
    advice: "install CUDA 12 or 13 (pip's nvidia-cuda-runtime will do), or name its library in CUDA_SYS_RUNTIME",
    files: by_os(&["libcudart.so.13", "libcudart.so.12"], &["cudart64_13.dll", "cudart64_12.dll"]),
    locations: TOOLKIT_LOCATIONS,
};

pub(crate) const NVRTC: Search = Search {
    library: "NVRTC",
    variable: "CUDA_SYS_NVRTC",
    advice: "install a CUDA no newer than the driver (pip's nvidia-cuda-nvrtc for 13, or nvidia-cuda-nvrtc-cu12 for 12), or name its library in CUDA_SYS_NVRTC",
    files: by_os(
        &["libnvrtc.so.13", "libnvrtc.so.12"],
        &["nvrtc64_130_0.dll", "nvrtc64_120_0.dll"],
    ),
    locations: TOOLKIT_LOCATIONS,
};

/// The folders in which a CUDA toolkit may be installed, in the order of the search for libraries:
/// `CUDA_HOME`, `CUDA_PATH`, `CONDA_PREFIX`, then the usual ones. They need not exist.
pub fn toolkit_folders() -> Vec<PathBuf> {
    let toolkits = TOOLKIT_LOCATIONS.iter().filter(|it| matches!(it, Toolkit(..) | UsualToolkit));
    toolkits.flat_map(Location::roots).collect()
}

/// The files that are at one of `paths` from a folder in which a toolkit, conda or pip keeps CUDA's
/// libraries, in the order of the search. A path may start with `../`, as in `../bin/nvcc`.
pub fn toolkit_files(paths: &[&str]) -> Vec<PathBuf> {
    existing(TOOLKIT_LOCATIONS, paths)
}

fn existing(locations: &[Location], names: &[&str]) -> Vec<PathBuf> {
    let locations = if cfg!(miri) { &[] } else { locations };
    let mut found = Vec::new();
    for path in locations.iter().flat_map(|location| location.candidates(names)) {
        if path.is_absolute() && path.is_file() && !found.contains(&path) {
            found.push(path);
        }
    }
    found
}

impl Search {
    /// The file that the override variable names.
    pub fn named_outright(&self) -> Option<PathBuf> {
        env::var_os(self.variable).filter(|path| !path.is_empty()).map(PathBuf::from)
    }

    /// The files that [`Self::run`] would try by their full names.
    pub fn files(&self) -> Vec<PathBuf> {
        existing(self.locations, self.files)
    }

    /// Offers each library that opens to `take`, until it takes one.
    pub fn run<T>(
        &self,
        file_groups: &[&[&str]],
        mut take: impl FnMut(Opened) -> Result<T, Failure>,
    ) -> Result<T, LoadError> {
        let mut attempts: Vec<Attempt> = Vec::new();
        // Miri can neither read folders nor open libraries.
        let locations = if cfg!(miri) { &[] } else { self.locations };
        for names in file_groups {
            for location in locations {
                for path in location.candidates(names) {
                    if path.is_absolute() && attempts.iter().any(|tried| tried.path == path) {
                        continue;
                    }
                    match location.open(&path).and_then(&mut take) {
                        Ok(library) => return Ok(library),
                        Err(why) => attempts.push(Attempt::new(location.origin(), &path, why)),
                    }
                }
            }
        }
        Err(LoadError::searched(self, attempts))
    }
}

impl Location {
    fn origin(&self) -> &'static str {
        match self {
            Loaded => "already loaded",
            Loader => "system loader",
            Listed(variable, _) | Under(variable, _) | Toolkit(variable, _) => variable,
            Python(_) => "the Python on PATH",
            Fixed(_) | UsualToolkit => "usual place",
        }
    }

    fn open(&self, path: &Path) -> Result<Opened, Failure> {
        match self {
            Loaded => Opened::already_loaded(&path.to_string_lossy()),
            Loader if loader_sees_working_directory() && path.exists() => {
                Err(Failure::WorkingDirectory)
            }
            _ => Opened::open(path),
        }
    }

    fn roots(&self) -> Vec<PathBuf> {
        let mut roots = match self {
            Loaded | Loader => Vec::new(),
            Listed(variable, _) => search_path(variable),
            Under(variable, _) | Toolkit(variable, _) => {
                Vec::from_iter(env::var_os(variable).map(PathBuf::from))
            }
            Python(_) => Vec::from_iter(python_prefix()),
            UsualToolkit => USUAL_TOOLKITS.iter().map(PathBuf::from).collect(),
            Fixed(roots) => roots.iter().map(PathBuf::from).collect(),
        };
        // An empty or relative root would depend on the working directory.
        roots.retain(|root| root.is_absolute());
        roots
    }

    fn candidates(&self, names: &[&str]) -> Vec<PathBuf> {
        let folders: &[&str] = match self {
            Loaded | Loader => return names.iter().map(PathBuf::from).collect(),
            Listed(_, folder) => std::slice::from_ref(folder),
            Under(_, folders) | Toolkit(_, folders) | Python(folders) => folders,
            UsualToolkit => &["lib64"],
            Fixed(_) => &[""],
        };
        let mut paths = Vec::new();
        for root in &self.roots() {
            for name in names {
                for folder in folders {
                    let before = paths.len();
                    matches(root, folder, name, &mut paths);
                    // The pattern itself stands for the place in the error.
                    if paths.len() == before {
                        paths.push(root.join(folder).join(name));
                    }
                }
            }
        }
        paths
    }
}

/// Adds the files `name` in the folders under `root` that match `pattern`, the last in order first.
fn matches(root: &Path, pattern: &str, name: &str, found: &mut Vec<PathBuf>) {
    let Some((before, after)) = pattern.split_once('*') else {
        let (mut folder, mut name) = (root.join(pattern), name);
        // The folder that `..` leaves need not exist.
        while let Some(rest) = name.strip_prefix("../") {
            folder.pop();
            name = rest;
        }
        let path = folder.join(name);
        return found.extend(path.exists().then_some(path));
    };
    let (folder, start) = before.rsplit_once('/').unwrap_or(("", before));
    let (end, rest) = after.split_once('/').unwrap_or((after, ""));
    let Ok(entries) = fs::read_dir(root.join(folder)) else {
        return;
    };
    let fits = |name: &str| name.starts_with(start) && name.ends_with(end);
    let fitting = entries.flatten().filter(|entry| entry.file_name().to_str().is_some_and(fits));
    let mut folders: Vec<_> = fitting.map(|entry| entry.path()).collect();
    folders.sort();
    for folder in folders.iter().rev() {
        matches(folder, rest, name, found);
    }
}

fn search_path(variable: &str) -> Vec<PathBuf> {
    let value = env::var_os(variable).filter(|value| !value.is_empty());
    value.map_or(Vec::new(), |value| env::split_paths(&value).collect())
}

/// `LD_LIBRARY_PATH=dir:$LD_LIBRARY_PATH` often leaves an empty entry, which the loader reads as
/// `.`.
fn loader_sees_working_directory() -> bool {
    let here = |entry: &PathBuf| entry.as_os_str().is_empty() || entry == Path::new(".");
    search_path("LD_LIBRARY_PATH").iter().any(here)
}

fn python_prefix() -> Option<PathBuf> {
    let program = by_os("python3", "python.exe");
    let mut folders = search_path("PATH").into_iter();
    let folder = folders.find(|folder| folder.is_absolute() && folder.join(program).exists())?;
    // Only a Windows installation keeps its interpreter at the top.
    if folder.ends_with("bin") || folder.ends_with("Scripts") {
        return folder.parent().map(Path::to_owned);
    }
    Some(folder)
}
