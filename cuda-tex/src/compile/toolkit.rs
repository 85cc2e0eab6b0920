//! Where the toolkit's headers, such as `cuda_fp16.h`, are.

use std::env;
use std::path::{Path, PathBuf};

use cuda_sys::Nvrtc;

/// Whether a folder is a toolkit's `include`.
pub(super) fn is_toolkit(folder: &Path) -> bool {
    folder.join("cuda_fp16.h").is_file()
}

/// The include folders of one toolkit: that of `nvrtc` if it has any, since the versions then
/// agree.
pub(super) fn include_dirs(nvrtc: &Nvrtc) -> Vec<PathBuf> {
    let mut roots = Vec::new();
    // The library is in `lib`, `bin/x64` or `lib/<triple>`, or in a wheel beside that of the
    // headers.
    if let Some(library) = nvrtc.path() {
        library.ancestors().skip(2).take(2).for_each(|root| roots.push(root.to_owned()));
    }
    for name in ["CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX"] {
        roots.push(env::var_os(name).unwrap_or_default().into());
    }
    roots.push("/usr/local/cuda".into());
    roots.push("/opt/cuda".into());

    let conda = format!("targets/{}-linux/include", env::consts::ARCH);
    let layouts: [&[&str]; 3] = [
        &["include", "include/cccl"],
        &[&conda, &format!("{conda}/cccl")],
        &["cuda_runtime/include", "cuda_nvcc/include", "cuda_cccl/include", "curand/include"],
    ];
    roots.retain(|root| root.is_absolute());
    for root in &roots {
        if let Some(layout) = layouts.iter().find(|layout| is_toolkit(&root.join(layout[0]))) {
            let mut found: Vec<_> = layout.iter().map(|folder| root.join(folder)).collect();
            found.retain(|folder| folder.is_dir());
            return found;
        }
    }
    Vec::new()
}

/// Where an NVRTC that carries the toolkit's headers inside itself may unpack them.
pub(super) fn bundle_dir(nvrtc: &Nvrtc) -> Option<PathBuf> {
    nvrtc.table().nvrtcInstallBundledHeaders?;
    let cache =
        ["XDG_CACHE_HOME", "LOCALAPPDATA"].into_iter().find_map(env::var_os).map(PathBuf::from);
    let cache = cache
        .filter(|cache| cache.is_absolute())
        .or_else(|| Some(env::home_dir()?.join(".cache")))?;
    Some(cache.join("cuda-tex").join(format!("headers-{}", nvrtc.version()?)))
}
