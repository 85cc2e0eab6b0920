//! NVIDIA's tools, and folders of sources for them.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use cuda_tex::Program;

/// The nvcc that `scripts/setup` installs, or else the one on `PATH`.
pub fn nvcc_path() -> PathBuf {
    let tools = env::var_os("CUDA_TOOLS").map_or(PathBuf::from(".tools"), PathBuf::from);
    tools.join("cuda-13.0/nvidia/cu13/bin/nvcc").canonicalize().unwrap_or("nvcc".into())
}

/// What nvcc makes of `source`, run as a user would run it.
pub fn nvcc(source: &str, options: &str) -> Vec<u8> {
    let folder =
        Folder::with(&[("in.cu", source), ("cuda_tex_legacy.h", cuda_tex::LEGACY_TEXTURES_HEADER)]);
    let mut command = Command::new(nvcc_path());
    command.current_dir(folder.path("")).args(options.split(' ')).args(["in.cu", "-o", "out"]);
    let output = command.output().expect("this test needs nvcc");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    fs::read(folder.path("out")).unwrap()
}

/// Sets a program's compiler.
pub type Compiler = fn(Program) -> Program;

pub const NVRTC: Compiler = |program| program;
pub const NVCC: Compiler = |program| program.nvcc_at(nvcc_path());

/// For each function that takes a `Compiler`, a module of that name with a test for each of the two.
macro_rules! with_each_compiler {
    ($($name:ident)*) => {$(
        mod $name {
            #[test]
            #[ignore = "needs NVRTC"]
            fn nvrtc_() -> crate::support::Outcome {
                super::$name(crate::tools::NVRTC)
            }

            #[test]
            #[ignore = "needs nvcc"]
            fn nvcc_() -> crate::support::Outcome {
                super::$name(crate::tools::NVCC)
            }
        }
    )*};
}
pub(crate) use with_each_compiler;

/// A temporary folder, whose name has a space and an accent. On Windows it has no accent, since NVRTC
/// cannot search such a folder there.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let prefix = if cfg!(windows) { "mes noyaux " } else { "mes noyaux é " };
        let folder = Self(tempfile::Builder::new().prefix(prefix).tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }
}
