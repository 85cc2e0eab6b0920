//! How libraries and compilers are found and bound: small ones built here in C, and NVIDIA's own.
#![cfg(all(target_os = "linux", not(miri)))]

mod build_script;
mod compilers;
mod named;
mod nvidia;
mod search;
mod skew;
#[path = "../support/mod.rs"]
mod support;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::{env, fs, thread};

const DRIVER: &str = "int cuDriverGetVersion(int *v) { *v = 13000; return 0; }
    int cuInit(unsigned flags) { return 31337; }";
const STUB: &str = "int cuDriverGetVersion(int *v) { return 34; } int cuInit() { return 34; }";

const NVRTC_12: &str = "cuda-12.9/nvidia/cuda_nvrtc/lib/libnvrtc.so.12";
const NVRTC_13: &str = "cuda-13/nvidia/cu13/lib/libnvrtc.so.13";

fn runtime(version: i32) -> String {
    format!("int cudaRuntimeGetVersion(int *v) {{ *v = {version}; return 0; }}\n")
}

/// A folder of libraries, and the environment of a process that is to look for them.
struct Scene {
    root: PathBuf,
    child: Command,
    _folder: tempfile::TempDir,
}

impl Scene {
    fn new() -> Self {
        let folder = tempfile::Builder::new().prefix("cuda sys é").tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        let mut child = support::this_program();
        child.env_clear().env("SCENE", &root).env("CUDA_TOOLS", tools()).current_dir(&root);
        child
            .env("XDG_CACHE_HOME", root.join("cache"))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        child.args([
            thread::current().name().unwrap(),
            "--exact",
            "--include-ignored",
            "--nocapture",
        ]);
        Self { root, child, _folder: folder }
    }

    /// The full path of a file, whose folder is made.
    fn path(&self, file: &str) -> PathBuf {
        let path = self.root.join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    /// Builds a library. As with NVIDIA's stub, `libcuda.so` calls itself `libcuda.so.1`.
    fn library(&self, file: &str, source: &str) -> PathBuf {
        let (path, c) = (self.path(file), self.path("source.c"));
        fs::write(&c, source).unwrap();
        let name = file.rsplit('/').next().unwrap();
        let name = if name == "libcuda.so" { "libcuda.so.1" } else { name };
        let mut cc = Command::new(env::var_os("CC").unwrap_or("cc".into()));
        cc.args(["-shared", "-fPIC", &format!("-Wl,-soname,{name}"), "-o"]);
        assert!(cc.arg(&path).arg(c).status().unwrap().success());
        path
    }

    /// Starts this same test in a process of its own.
    fn start(&mut self) -> Child {
        self.child.spawn().unwrap()
    }

    /// Waits for such a process to pass, and gives what it printed.
    #[track_caller]
    fn finish(child: Child) -> String {
        let output = child.wait_with_output().unwrap();
        let report = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(report.contains("ok. 1 passed"), "{}\n{report}", output.status);
        report
    }

    /// Sets a variable. `@` stands for the scene's folder.
    fn set(&mut self, variable: &str, value: &str) {
        self.child.env(variable, value.replace('@', self.root.to_str().unwrap()));
    }
}

/// Runs `check` in a new process for each case, since loading changes a process for good.
///
/// The child is this same test, which finds its case in the environment.
fn for_each_case<C>(cases: &[C], arrange: impl Fn(&mut Scene, &C), check: impl Fn(&Path, &C)) {
    if let Some(root) = env::var_os("SCENE") {
        let index: usize = env::var("CASE").unwrap().parse().unwrap();
        return check(root.as_ref(), &cases[index]);
    }
    for (index, case) in cases.iter().enumerate() {
        let mut scene = Scene::new();
        arrange(&mut scene, case);
        println!("case {index}");
        scene.set("CASE", &index.to_string());
        Scene::finish(scene.start());
    }
}

fn in_scene(arrange: impl Fn(&mut Scene), check: impl Fn(&Path)) {
    for_each_case(&[()], |scene, ()| arrange(scene), |root, ()| check(root));
}

/// The folder that `scripts/setup` fills.
fn tools() -> PathBuf {
    let tools = env::var_os("CUDA_TOOLS");
    Path::new(env!("CARGO_MANIFEST_DIR")).join(tools.as_deref().unwrap_or(OsStr::new(".tools")))
}
