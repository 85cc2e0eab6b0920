//! Turns `wrapper.h` into the files under `cuda-sys/src/generated`.
//!
//! Each library is parsed twice, with the headers of CUDA 12 and of CUDA 13. The bindings are those
//! of 13, plus what only 12 has. `skew` refuses any difference that `classified` does not explain.

mod classified;
mod emit;
mod headers;
mod layout;
mod macros;
mod probes;
mod skew;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use headers::Headers;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// One of NVIDIA's libraries.
pub struct Api {
    /// Names the generated files.
    name: &'static str,
    /// The Rust type that holds the loaded library.
    owner: &'static str,
    /// Matches the headers whose declarations are bound.
    files: &'static str,
    /// The enum that its functions return.
    status: &'static str,
    /// The CUDA 12 library under the tools folder. The driver has no wheel.
    library_12: Option<&'static str>,
    classified: classified::Differences,
}

impl Api {
    /// The macro that selects this library in `wrapper.h`.
    fn section(&self) -> String {
        format!("BIND_{}", self.name.to_uppercase())
    }
}

/// The driver comes first: it is always built, so it holds the types that the libraries share.
const APIS: [Api; 3] = [
    Api {
        name: "driver",
        owner: "Driver",
        files: "cuda|cudaGL|cudaEGL",
        status: "cudaError_enum",
        library_12: None,
        classified: classified::DRIVER,
    },
    Api {
        name: "runtime",
        owner: "Runtime",
        files: "cuda_runtime_api|cuda_e?gl_interop|(driver|library|surface|texture|vector)_types",
        status: "cudaError",
        library_12: Some("cuda-12.9/nvidia/cuda_runtime/lib/libcudart.so.12"),
        classified: classified::RUNTIME,
    },
    Api {
        name: "nvrtc",
        owner: "Nvrtc",
        files: "nvrtc",
        status: "nvrtcResult",
        library_12: Some("cuda-12.9/nvidia/cuda_nvrtc/lib/libnvrtc.so.12"),
        classified: classified::NVRTC,
    },
];

const INCLUDE_13: &[&str] = &["cuda-13/nvidia/cu13/include"];
const INCLUDE_12: &[&str] = &[
    "cuda-12.9/nvidia/cuda_runtime/include",
    "cuda-12.9/nvidia/cuda_nvcc/include",
    "cuda-12.9/nvidia/cuda_nvrtc/include",
];

pub fn run() -> Result<()> {
    println!("cargo::rerun-if-changed=wrapper.h");
    println!("cargo::rerun-if-changed=generator");
    println!("cargo::rerun-if-env-changed=CUDA_TOOLS");
    let tools = env::var_os("CUDA_TOOLS").map_or(PathBuf::from(".tools"), PathBuf::from);
    let (include_12, include_13) = (folders(&tools, INCLUDE_12)?, folders(&tools, INCLUDE_13)?);
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::create_dir_all(out.join("generated"))?;

    let mut shared = BTreeSet::new();
    let mut probes = String::new();
    for api in &APIS {
        let old = Headers::parse(api, &include_12)?;
        let mut new = Headers::parse(api, &include_13)?;
        let library_12 = api.library_12.map(|file| tools.join(file));
        skew::check(api, &old, &new, library_12.as_deref())?;
        let count_13 = new.items.len();
        skew::merge(api, &old, &mut new);
        let (from_13, from_12) = new.items.split_at(count_13);
        probes += &probes::section(api, &include_13, &new, from_13);
        probes += &probes::section(api, &include_12, &new, from_12);

        let file = |part: &str| out.join(format!("generated/{}_{part}.rs", api.name));
        fs::write(file("types"), emit::types(&new, &shared)?)?;
        fs::write(file("functions"), emit::functions(api, &old, &new))?;
        if shared.is_empty() {
            shared = new.items.iter().filter_map(headers::name_of).collect();
        }
    }
    fs::write(out.join("probes.rs"), format!("&[{probes}]"))?;
    Ok(())
}

fn folders(tools: &Path, names: &[&str]) -> Result<Vec<PathBuf>> {
    let folders: Vec<_> = names.iter().map(|name| tools.join(name)).collect();
    for folder in &folders {
        if !folder.is_dir() {
            return Err(format!("{} is missing: run scripts/setup", folder.display()).into());
        }
        println!("cargo::rerun-if-changed={}", folder.display());
    }
    Ok(folders)
}
