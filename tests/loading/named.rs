//! A file that is named outright, by `load_from` or by a variable.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use cuda_sys::{Driver, Failure, Nvrtc, Runtime};

use crate::{DRIVER, STUB, Scene, for_each_case, in_scene, runtime};

#[test]
fn a_library_that_lacks_symbols_loads_and_only_those_calls_fail() {
    let scene = Scene::new();
    let driver = Driver::load_from(scene.library("few.so", DRIVER)).unwrap();
    assert!(driver.has("cuInit") && !driver.has("cuCtxSynchronize"));
    // SAFETY: neither function takes a pointer.
    let (status, missing) = unsafe { (driver.cuInit(0), driver.cuCtxSynchronize()) };
    assert!(status.unwrap().result().unwrap_err().to_string().contains("31337"));
    assert_eq!(missing.unwrap_err().name(), "cuCtxSynchronize");
}

#[test]
fn an_unsuffixed_export_never_stands_in_for_a_versioned_one() {
    let scene = Scene::new();
    let source = format!("{DRIVER} int cuMemFree() {{ return 0; }}");
    let driver = Driver::load_from(scene.library("old.so", &source)).unwrap();
    assert!(!driver.has("cuMemFree"));
}

#[test]
fn every_name_of_a_file_gives_the_same_library() {
    let scene = Scene::new();
    let (file, link) = (scene.library("a/real.so", DRIVER), scene.path("link.so"));
    symlink(&file, &link).unwrap();
    let driver = Driver::load_from(link).unwrap();
    assert_eq!(driver.path(), Some(&*file));
    assert_eq!(driver, Driver::load_from(file).unwrap());
    assert_ne!(driver, Driver::load_from(scene.library("b/other.so", DRIVER)).unwrap());
}

#[test]
fn a_bad_file_is_an_error_with_its_name_and_the_cause() {
    let scene = Scene::new();
    fs::write(scene.path("text.so"), "not a library ".repeat(20)).unwrap();
    for (path, cause) in [
        (scene.path("absent.so"), "not found"),
        ("".into(), "not found"),
        ("libno-such-library.so".into(), "not found"),
        (scene.path("text.so"), "invalid ELF header"),
        (scene.root.clone(), "directory"),
        (scene.library("other.so", "int unrelated;"), "another library"),
        (scene.library("stub.so", STUB), "stub library"),
        ("a\0b".into(), "zero"),
    ] {
        let error = Driver::load_from(&path).unwrap_err();
        let text = error.to_string();
        assert!(text.contains(path.to_str().unwrap()) && text.contains(cause), "{text}");
        assert!(!error.is_absent());
    }
}

#[test]
fn a_variable_wins_over_the_search() {
    in_scene(
        |scene| {
            scene.library("path/libcuda.so.1", DRIVER);
            scene.library("driver.so", DRIVER);
            scene.library("runtime.so", &runtime(12040));
            scene.library("nvrtc.so", "int nvrtcDestroyProgram() { return 0; }");
            scene.set("LD_LIBRARY_PATH", "@/path");
            scene.set("CUDA_SYS_DRIVER", "@/driver.so");
            scene.set("CUDA_SYS_RUNTIME", "@/runtime.so");
            scene.set("CUDA_SYS_NVRTC", "./nvrtc.so");
        },
        |root| {
            assert_eq!(Driver::load().unwrap().path(), Some(&*root.join("driver.so")));
            assert_eq!(Runtime::load().unwrap().path(), Some(&*root.join("runtime.so")));
            assert_eq!(Nvrtc::load().unwrap().path(), Some(&*root.join("nvrtc.so")));
        },
    );
}

#[test]
fn nothing_else_is_tried_after_a_variable_unless_it_is_empty() {
    let arrange = |scene: &mut Scene, value: &&str| {
        scene.library("path/libcuda.so.1", DRIVER);
        scene.set("LD_LIBRARY_PATH", "@/path");
        scene.set("CUDA_SYS_DRIVER", value);
    };
    for_each_case(&["@/typo.so", ""], arrange, |root: &Path, value| {
        if value.is_empty() {
            let found = root.join("path/libcuda.so.1");
            return assert_eq!(Driver::load().unwrap().path(), Some(&*found));
        }
        let error = Driver::load().unwrap_err();
        let [attempt] = error.attempts() else { panic!("{error}") };
        assert_eq!((attempt.origin, &attempt.failure), ("CUDA_SYS_DRIVER", &Failure::NotFound));
        assert!(!error.is_absent());
    });
}
