//! The search. A CUDA that is installed on the machine would win where a test is ignored.

use std::fs;

use cuda_sys::{Driver, Failure, Runtime};

use crate::{DRIVER, STUB, for_each_case, in_scene, runtime};

#[test]
fn the_real_driver_wins_over_a_stub_that_is_first_on_the_path() {
    for_each_case(
        &["stubs/libcuda.so", "stubs/libcuda.so.1"],
        |scene, stub| {
            scene.library(stub, STUB);
            scene.library("real/libcuda.so.1", DRIVER);
            scene.set("LD_LIBRARY_PATH", "@/stubs:@/real");
        },
        |root, _| {
            let driver = Driver::load().unwrap();
            assert_eq!(driver.path(), Some(&*root.join("real/libcuda.so.1")));
            // The runtime asks for the driver by name, and must not get the stub either.
            assert_eq!(Driver::load_from("libcuda.so.1").unwrap(), driver);
        },
    );
}

#[test]
fn a_library_that_the_process_has_loaded_wins() {
    in_scene(
        |scene| {
            scene.library("path/libcudart.so.13", &runtime(13000));
            scene.library("private/libcudart.so.12", &runtime(12040));
            scene.set("LD_LIBRARY_PATH", "@/path");
        },
        |root| {
            let loaded = Runtime::load_from(root.join("private/libcudart.so.12")).unwrap();
            assert_eq!(Runtime::load().unwrap(), loaded);
        },
    );
}

#[test]
fn the_major_version_suits_the_driver() {
    for_each_case(
        &[("13000", 13010), ("12080", 12040)],
        |scene, (driver, _)| {
            scene.library("a/libcuda.so.1", &DRIVER.replace("13000", driver));
            scene.library("a/libcudart.so.13", &runtime(13010));
            scene.library("b/libcudart.so.12", &runtime(12040));
            scene.set("LD_LIBRARY_PATH", "@/a:@/b");
        },
        |_, (_, expected)| assert_eq!(Runtime::load().unwrap().version(), Some(*expected)),
    );
}

#[test]
fn the_working_directory_is_never_searched() {
    let planted = "void _exit(int); __attribute__((constructor)) void run(void) { _exit(9); }";
    for_each_case(
        &["@/real", ":@/real", ".:@/real"],
        |scene, library_path| {
            for file in ["libcuda.so.1", "libcudart.so.13", "lib/libcudart.so.13"] {
                scene.library(file, planted);
            }
            scene.library("real/libcuda.so.1", DRIVER);
            scene.set("LD_LIBRARY_PATH", library_path);
            scene.set("CUDA_HOME", "");
            scene.set("CONDA_PREFIX", ".");
        },
        |root, _| {
            assert_eq!(Driver::load().unwrap().path(), Some(&*root.join("real/libcuda.so.1")));
            assert!(!Runtime::load().is_ok_and(|found| found.path().unwrap().starts_with(root)));
        },
    );
}

#[test]
#[ignore = "needs a machine with no CUDA installed"]
fn with_no_driver_the_error_lists_each_place() {
    in_scene(
        |scene| scene.set("LD_LIBRARY_PATH", "@/empty"),
        |root| {
            let error = Driver::load().unwrap_err();
            assert!(error.is_absent());
            let on_path = root.join("empty/libcuda.so.1");
            for part in [
                "CUDA_SYS_DRIVER",
                "libcuda.so.1 (system loader): not found",
                &format!("{} (LD_LIBRARY_PATH): not found", on_path.display()),
                "/usr/lib/wsl/lib/libcuda.so.1 (usual place): not found",
            ] {
                assert!(error.to_string().contains(part), "{error}");
            }
        },
    );
}

#[test]
#[ignore = "needs a machine with no CUDA installed"]
fn a_broken_driver_is_not_absent() {
    in_scene(
        |scene| {
            fs::write(scene.path("path/libcuda.so.1"), "").unwrap();
            scene.set("LD_LIBRARY_PATH", "@/path");
        },
        |_| {
            let error = Driver::load().unwrap_err();
            assert!(!error.is_absent() && error.to_string().contains("too short"), "{error}");
        },
    );
}

#[test]
#[ignore = "needs a machine with no CUDA installed"]
fn a_failed_search_is_not_remembered_and_a_bad_file_does_not_end_it() {
    in_scene(
        |scene| {
            scene.library("home/lib64/libcudart.so.13", &runtime(11080));
            scene.library("later/lib/libcudart.so.12", &runtime(12040));
            scene.set("CUDA_HOME", "@/home");
            scene.set("CONDA_PREFIX", "@/conda");
        },
        |root| {
            let error = Runtime::load().unwrap_err();
            let mut failures = error.attempts().iter().map(|attempt| &attempt.failure);
            assert!(failures.any(|why| *why == Failure::UnsupportedVersion(11080)));
            fs::rename(root.join("later"), root.join("conda")).unwrap();
            assert_eq!(Runtime::load().unwrap().version(), Some(12040));
        },
    );
}
