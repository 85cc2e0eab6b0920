//! Where the toolkit's headers, such as `cuda_fp16.h`, are.

use std::env;
use std::path::{Path, PathBuf};

use cuda_sys::Nvrtc;

/// Whether a folder is a toolkit's `include`.
pub(super) fn is_toolkit(folder: &Path) -> bool {
    folder.join("cuda_fp16.h").is_file()
}

/// Whether a file in such a folder, included as `spelled`, is left to the compiler: it is NVIDIA's, or a
/// built-in header stands in for it.
pub(super) fn is_own_header(path: &Path, spelled: &str) -> bool {
    let has_notice = |text: Vec<u8>| text.windows(6).take(4096).any(|word| word == b"NVIDIA");
    crate::headers::built_in(true).any(|(name, _)| name == spelled)
        || std::fs::read(path).is_ok_and(has_notice)
}

/// The include folders of one toolkit: that of the NVRTC `library` if it has any, since the versions
/// then agree.
pub(super) fn include_dirs(library: Option<&Path>) -> Vec<PathBuf> {
    // The library is in `lib`, `bin/x64` or `lib/<triple>`, or in a wheel beside that of the
    // headers.
    let own = library.into_iter().flat_map(|it| it.ancestors().skip(2).take(2)).map(Path::to_owned);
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
    Some(crate::cache::home()?.join(format!("headers-{}", nvrtc.version()?)))
}

/// The device runtime that was installed with a compiler.
pub(super) fn device_runtime(compiler: &Path) -> Option<PathBuf> {
    let conda = format!("targets/{}-linux/lib", env::consts::ARCH);
    let folders = ["lib64", "lib", "lib/x64", &conda, "cuda_runtime/lib", "cuda_runtime/lib/x64"];
    let name = if cfg!(windows) { "cudadevrt.lib" } else { "libcudadevrt.a" };
    let roots = compiler.ancestors().skip(2).take(2);
    roots
        .flat_map(|root| folders.map(|folder| root.join(folder).join(name)))
        .find(|it| it.is_file())
}
