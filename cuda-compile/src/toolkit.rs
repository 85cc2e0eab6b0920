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
    // The library is in `lib`, `bin/x64` or `lib/<triple>`, or in a wheel beside that of the
    // headers.
    let own = nvrtc
        .path()
        .into_iter()
        .flat_map(|library| library.ancestors().skip(2).take(2))
        .map(Path::to_owned);
    let roots = own.chain(cuda_sys::toolkit_folders());
    let wheels = ["cuda_runtime", "cuda_nvcc", "cuda_cccl", "curand"];
    let conda = format!("targets/{}-linux/include", env::consts::ARCH);
    let layouts = |root: PathBuf| {
        let plain = ["include", &conda]
            .map(|include| vec![root.join(include), root.join(include).join("cccl")]);
        plain.into_iter().chain([wheels.map(|wheel| root.join(wheel).join("include")).to_vec()])
    };
    let mut found =
        roots.flat_map(layouts).find(|folders| is_toolkit(&folders[0])).unwrap_or_default();
    found.retain(|folder| folder.is_dir());
    found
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
