//! Addresses of each kind: their attributes, and the copies that take any of them.

use std::ffi::c_void;
use std::ptr::null_mut;

use cuda_sys::*;
use cuda_tex::fake::{Settings, ViolationKind};

use crate::rig::*;

fn attribute(rig: &Rig, of: CUpointer_attribute, address: u64) -> Result<u64, CUresult> {
    let mut value = 0_u64;
    status!(rig, cuPointerGetAttribute((&raw mut value).cast(), of, address)).result()?;
    Ok(value)
}

#[test]
fn a_pointer_tells_what_it_points_into() {
    let rig = Rig::any();
    let (device, pinned): (u64, *mut c_void) = (rig.alloc(64), make!(rig, cuMemAllocHost(64)));
    let (host, managed) = (pinned.addr() as u64, make!(rig, cuMemAllocManaged(64, 1)));
    for (of, address, expected) in [
        (CU_POINTER_ATTRIBUTE_CONTEXT, device, Ok(rig.context.addr() as u64)),
        (CU_POINTER_ATTRIBUTE_MEMORY_TYPE, device, Ok(CU_MEMORYTYPE_DEVICE.0.into())),
        (CU_POINTER_ATTRIBUTE_MEMORY_TYPE, host, Ok(CU_MEMORYTYPE_HOST.0.into())),
        (CU_POINTER_ATTRIBUTE_MEMORY_TYPE, 64, Err(CUDA_ERROR_INVALID_VALUE)),
        (CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, device + 9, Ok(device)),
        (CU_POINTER_ATTRIBUTE_RANGE_SIZE, device + 9, Ok(64)),
        (CU_POINTER_ATTRIBUTE_HOST_POINTER, host + 9, Ok(host + 9)),
        (CU_POINTER_ATTRIBUTE_HOST_POINTER, device, Err(CUDA_ERROR_INVALID_VALUE)),
        (CU_POINTER_ATTRIBUTE_IS_MANAGED, device, Ok(0)),
        (CU_POINTER_ATTRIBUTE_IS_MANAGED, managed, Ok(1)),
    ] {
        assert_eq!(attribute(&rig, of, address), expected, "{of:?} of {address:#x}");
    }

    let (mut of, mut kind) = ([CU_POINTER_ATTRIBUTE_MEMORY_TYPE], 7_u32);
    call!(rig, cuPointerGetAttributes(1, of.as_mut_ptr(), &mut (&raw mut kind).cast(), 64));
    assert_eq!(kind, 0);
    rig.expect_clean();
}

#[test]
#[cfg_attr(miri, ignore = "host pointers pass through integers")]
fn unified_copies_take_pageable_and_managed_memory() {
    let rig = Rig::any();
    let (from, mut to) = ([1_u8, 2, 3, 4], [0_u8; 4]);
    let (device, managed): (u64, u64) = (rig.alloc(4), make!(rig, cuMemAllocManaged(4, 1)));
    call!(rig, cuMemcpy(device, from.as_ptr() as u64, 4));
    call!(rig, cuMemcpy(managed, device, 4));
    call!(rig, cuMemcpy(to.as_mut_ptr() as u64, managed, 4));
    rig.sync();
    // SAFETY: the host may read managed memory once the device is idle.
    assert_eq!([to, unsafe { *(managed as *const [u8; 4]) }], [from; 2]);
    call!(rig, cuMemFree(managed));
    rig.expect_clean();
}

#[test]
fn a_device_address_is_not_followed_as_a_host_pointer() {
    let rig = Rig::fake();
    let [to, from] = [rig.alloc(4), rig.alloc(4)];
    let from = std::ptr::without_provenance(from as usize);
    assert_eq!(status!(rig, cuMemcpyHtoD(to, from, 4)), CUDA_ERROR_INVALID_VALUE);
    rig.expect(ViolationKind::Misuse, &["source", "a device address, not host memory"]);
}

#[test]
fn flat_copies_reach_into_arrays() {
    let rig = Rig::any();
    let ([one, other], memory) = ([(); 2].map(|()| rig.array(U8, [8, 0, 0], 0)), rig.alloc(8));
    let mut back = [0_u8; 8];
    call!(rig, cuMemcpyHtoA(one, 0, b"abcdefgh".as_ptr().cast(), 8));
    call!(rig, cuMemcpyAtoA(other, 0, one, 4, 4));
    call!(rig, cuMemcpyAtoD(memory, one, 1, 4));
    call!(rig, cuMemcpyDtoA(other, 4, memory, 4));
    call!(rig, cuMemcpyAtoH(back.as_mut_ptr().cast(), other, 0, 8));
    assert_eq!(&back, b"efghbcde");
    rig.expect_clean();
}

#[test]
fn a_fill_of_one_row_needs_no_pitch() {
    let rig = Rig::any();
    let memory = rig.alloc(8);
    call!(rig, cuMemsetD2D8Async(memory, 0, 1, 8, 1, null_mut()));
    call!(rig, cuMemsetD2D16(memory, 4, 0x0202, 1, 2));
    assert_eq!(rig.read(memory, 8), [2, 2, 1, 1, 2, 2, 1, 1]);
    rig.expect_clean();
}

#[test]
fn a_batch_makes_each_copy() {
    let rig = Rig::with(Settings::new());
    let (memory, bytes) = (rig.alloc(4), *b"abcd");
    let (mut to, mut from) = ([memory, memory + 1], [bytes[3..].as_ptr(), bytes.as_ptr()]);
    let (to, from, mut lens) = (to.as_mut_ptr(), from.as_mut_ptr().cast(), [1, 3]);
    let order = CU_MEMCPY_SRC_ACCESS_ORDER_STREAM;
    let mut how = CUmemcpyAttributes { srcAccessOrder: order, ..Default::default() };
    let stream = rig.stream();
    call!(rig, cuMemcpyBatchAsync_v2(to, from, lens.as_mut_ptr(), 2, &mut how, &mut 0, 1, stream));
    assert_eq!(rig.read(memory, 4), b"dabc");
    rig.expect_clean();
}
