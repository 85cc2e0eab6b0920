//! Where nvcc is, and what it is.

use std::env::{self, consts::EXE_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;

use cuda_ptx::binary::architecture_of;

use crate::cache::{Hash, hash};
use crate::compiler::{Compiler, stamped};

/// Names the file outright, in place of the search.
pub(crate) const VARIABLE: &str = "CUDA_TEX_NVCC";

/// What nvcc and the host's preprocessor take from the environment.
pub(crate) const SETTINGS: [&str; 7] = [
    "NVCC_PREPEND_FLAGS",
    "NVCC_APPEND_FLAGS",
    "NVCC_CCBIN",
    "CPATH",
    "CPLUS_INCLUDE_PATH",
    "INCLUDE",
    "CL",
];

/// The folders that those variables add to the search for headers.
pub(crate) fn folders_from_environment() -> Vec<PathBuf> {
    let lists = ["CPATH", "CPLUS_INCLUDE_PATH"].into_iter().filter_map(env::var_os);
    lists
        .flat_map(|list| Vec::from_iter(env::split_paths(&list)))
        .filter(|it| it.is_absolute())
        .collect()
}

/// The options that they add, less the choice of a host compiler, which conda makes there.
pub(crate) fn flags_from_environment() -> Vec<String> {
    let flags =
        ["NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"].map(|name| env::var(name).unwrap_or_default());
    let flags =
        flags.join(" ").replace("--compiler-bindir", "-ccbin").replace("-ccbin ", "-ccbin=");
    flags
        .split_whitespace()
        .filter(|flag| !flag.starts_with("-ccbin="))
        .map(str::to_owned)
        .collect()
}

fn on_path(program: &str) -> Vec<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let files = env::split_paths(&path).map(|folder| folder.join(format!("{program}{EXE_SUFFIX}")));
    files.filter(|file| file.is_absolute() && file.is_file()).collect()
}

/// nvcc looks for its parts beside the name that it was run by, so that name must not be a link.
fn real_file(path: PathBuf) -> PathBuf {
    let real =
        dunce::canonicalize(&path).ok().filter(|real| real.file_stem() == Some("nvcc".as_ref()));
    real.or_else(|| std::path::absolute(&path).ok()).unwrap_or(path)
}

/// Each nvcc that there is, the preferred one first; or else the one that is named outright.
pub(crate) fn candidates(named: Option<&Path>) -> Vec<PathBuf> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    if let Some(path) = named.map(Path::to_owned).or_else(|| variable(VARIABLE)) {
        let is_bare = path.parent() == Some(Path::new(""));
        let found = is_bare.then(|| on_path(&path.to_string_lossy()).into_iter().next()).flatten();
        return vec![real_file(found.unwrap_or(path))];
    }
    let file = format!("bin/nvcc{EXE_SUFFIX}");
    let homes = ["CUDA_HOME", "CUDA_PATH"].into_iter().filter_map(variable);
    let homes = homes.map(|home| home.join(&file)).filter(|it| it.is_absolute() && it.is_file());
    let installed = cuda_sys::toolkit_files(&[&format!("../{file}")]);
    let mut found = Vec::new();
    for path in homes.chain(on_path("nvcc")).chain(installed).map(real_file) {
        if !found.contains(&path) {
            found.push(path);
        }
    }
    found
}

/// Asks an nvcc for its version and its targets, or says why it will not do.
pub(crate) fn describe(path: &Path) -> Result<Compiler, String> {
    let ask = |question| match Command::new(path).arg(question).output() {
        Ok(output) => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
        Err(error) => Err(error.to_string()),
    };
    let (major, minor) = cuda_ptx::cuda_release(&ask("--version")?).ok_or("it is not nvcc")?;
    if major < 12 {
        return Err(format!("it is version {major}.{minor}"));
    }
    Ok(Compiler {
        is_nvcc: true,
        path: Some(path.to_owned()),
        version: 1000 * major + 10 * minor,
        architectures: ask("--list-gpu-arch")?.lines().filter_map(architecture_of).collect(),
        library: None,
    })
}

/// What decides nvcc's output, beyond its arguments and its headers.
pub(crate) fn identity(nvcc: &Path, options: &[String]) -> Hash {
    let settings = SETTINGS.map(|name| env::var_os(name).unwrap_or_default());
    let settings = settings.each_ref().map(|value| value.to_string_lossy());
    let programs = ["ptxas", "../nvvm/bin/cicc"].map(|name| format!("{name}{EXE_SUFFIX}"));
    let parts = ["nvcc.profile", "../nvvm/libdevice/libdevice.10.bc", &programs[0], &programs[1]];
    let mut files = parts.map(|part| nvcc.with_file_name(part)).to_vec();
    files.extend(on_path(if cfg!(windows) { "cl" } else { "gcc" }).into_iter().take(1));
    // An option may name a host compiler, or a file of more options.
    let texts = options.iter().map(String::as_str).chain(settings.iter().map(|text| &**text));
    for word in texts.flat_map(|text| text.split(['=', ' ', ',', '@'])) {
        files.extend(on_path(word).into_iter().take(1));
        files.extend(Some(PathBuf::from(word)).filter(|file| file.is_absolute() && file.is_file()));
    }
    hash(&(stamped(&files), settings))
}
