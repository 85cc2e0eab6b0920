//! Code from files and from libraries, and arguments in one buffer.

use std::ffi::{CStr, CString};
use std::ptr::null_mut;

use cuda_sys::*;
use cuda_tex::fake::ViolationKind;

use crate::rig::*;

/// Adds its second argument to `total`.
const ADD: &CStr = c"
.version 8.0
.target sm_50
.address_size 64
.visible .global .align 8 .u64 total;
.visible .entry add(.param .u8 unused, .param .u64 value) {
    .reg .b64 %rd<1>;
    ld.param.u64 %rd0, [value];
    red.global.add.u64 [total], %rd0;
    ret;
}";

fn library(rig: &Rig) -> (CUlibrary, CUkernel) {
    let code = ADD.as_ptr().cast();
    let library =
        make!(rig, cuLibraryLoadData(code, null_mut(), null_mut(), 0, null_mut(), null_mut(), 0));
    (library, make!(rig, cuLibraryGetKernel(library, c"add".as_ptr())))
}

#[test]
fn a_library_has_its_own_globals_in_each_context() {
    let rig = Rig::any();
    let (library, kernel) = library(&rig);
    let add = |value| {
        rig.launch(kernel.cast(), null_mut(), [0, value]);
        rig.read(make!(rig, cuLibraryGetGlobal(null_mut(), library, c"total".as_ptr())), 1)[0]
    };
    assert_eq!(add(2), 2);
    let context = make!(rig, cuCtxCreate(0, 0));
    assert_eq!(add(5), 5);
    call!(rig, cuCtxDestroy(context));
    assert_eq!(add(1), 3);
    let missing = status!(rig, cuLibraryGetKernel(&mut null_mut(), library, c"sub".as_ptr()));
    assert_eq!(missing, CUDA_ERROR_NOT_FOUND);
    call!(rig, cuLibraryUnload(library));
    rig.expect_clean();
}

#[test]
fn a_library_must_outlast_its_launches() {
    let rig = Rig::fake();
    let (library, kernel) = library(&rig);
    rig.launch(make!(rig, cuKernelGetFunction(kernel)), null_mut(), [0, 1]);
    call!(rig, cuLibraryUnload(library));
    rig.expect(ViolationKind::FreedInUse, &["cuLibraryUnload", "kernel `add`"]);
    assert_eq!(rig.gpu.live_objects(), 1);
}

#[test]
#[cfg_attr(miri, ignore = "writes a file")]
fn a_module_from_a_file_takes_its_arguments_in_one_buffer() {
    let (rig, folder) = (Rig::any(), tempfile::tempdir().unwrap());
    let file = folder.path().join("add.ptx");
    let path = CString::new(file.to_str().unwrap()).unwrap();
    let absent = status!(rig, cuModuleLoad(&mut null_mut(), path.as_ptr()));
    assert_eq!(absent, CUDA_ERROR_FILE_NOT_FOUND);
    std::fs::write(&file, ADD.to_bytes()).unwrap();
    let module = make!(rig, cuModuleLoad(path.as_ptr()));
    let add = make!(rig, cuModuleGetFunction(module, c"add".as_ptr()));

    let (mut args, mut size) = ([0_u64, 7], 16_usize);
    let mut extra = [
        CU_LAUNCH_PARAM_BUFFER_POINTER,
        args.as_mut_ptr().cast(),
        CU_LAUNCH_PARAM_BUFFER_SIZE,
        (&raw mut size).cast(),
        CU_LAUNCH_PARAM_END,
    ];
    let extra = extra.as_mut_ptr();
    call!(rig, cuLaunchKernel(add, 1, 1, 1, 1, 1, 1, 0, null_mut(), null_mut(), extra));
    let total = make!(rig, cuModuleGetGlobal(null_mut(), module, c"total".as_ptr()));
    assert_eq!(rig.read(total, 1), [7]);
    rig.expect_clean();
}
