//! Copies, fills and pinned memory.

use std::ffi::c_void;
use std::ptr::null_mut;

use cuda_sys::*;
use cuda_tex::fake::{Settings, ViolationKind};

use crate::rig::*;

/// Reads `extent` at `origin` of an array into the middle of rows that are two bytes longer.
fn read_padded(rig: &Rig, array: CUarray, origin: [usize; 3], extent: [usize; 3]) -> Vec<u8> {
    let mut bytes = vec![0xff; (extent[0] + 2) * extent[1] * extent[2]];
    let copy = CUDA_MEMCPY3D {
        srcMemoryType: CU_MEMORYTYPE_ARRAY,
        srcArray: array,
        srcXInBytes: origin[0],
        srcY: origin[1],
        srcZ: origin[2],
        dstMemoryType: CU_MEMORYTYPE_HOST,
        dstHost: bytes.as_mut_ptr().cast(),
        dstXInBytes: 1,
        dstPitch: extent[0] + 2,
        dstHeight: extent[1],
        ..host_to_array(&[], null_mut(), extent)
    };
    call!(rig, cuMemcpy3D(&copy));
    bytes
}

#[test]
fn a_region_of_a_volume_or_of_layers_round_trips() {
    let rig = Rig::any();
    for flags in [0, CUDA_ARRAY3D_LAYERED] {
        let array = rig.array(U8, [5, 3, 2], flags);
        rig.upload(array, [5, 3, 2], &Vec::from_iter(0..30));
        let expected = [255, 8, 9, 255, 255, 13, 14, 255, 255, 23, 24, 255, 255, 28, 29, 255];
        assert_eq!(read_padded(&rig, array, [3, 1, 0], [2, 2, 2]), expected);
    }
    rig.expect_clean();
}

#[test]
fn a_compressed_array_is_copied_in_rows_of_blocks() {
    let rig = Rig::any();
    let array = rig.array((CU_AD_FORMAT_BC1_UNORM, 4), [12, 8, 0], 0);
    rig.upload(array, [24, 2, 1], &Vec::from_iter(0..48));
    assert_eq!(read_padded(&rig, array, [16, 1, 0], [8, 1, 1])[1..9], Vec::from_iter(40..48));
}

#[test]
fn fills_leave_the_padding_alone() {
    let rig = Rig::any();
    let (stream, memory) = (rig.stream(), rig.alloc(16));
    call!(rig, cuMemsetD32Async(memory, 0x0403_0201, 4, stream));
    call!(rig, cuMemsetD2D16Async(memory + 2, 8, 0x0908, 2, 2, stream));
    assert_eq!(rig.read(memory, 16), [1, 2, 8, 9, 8, 9, 3, 4].repeat(2));
    assert_eq!(status!(rig, cuMemsetD32Async(memory + 2, 0, 1, stream)), CUDA_ERROR_INVALID_VALUE);
}

#[test]
fn new_memory_holds_a_pattern_and_pitches_are_padded() {
    let rig = Rig::fake();
    let mut pitch = 0;
    let memory = make!(rig, cuMemAllocPitch(&mut pitch, 12, 2, 4));
    assert_eq!((pitch, rig.read(memory, 4)), (512, vec![0xcd; 4]));
}

#[test]
fn random_writes_and_fills_match_a_plain_vector() {
    let (rig, mut random) = (Rig::any(), fastrand::Rng::with_seed(7));
    let (len, rounds) = if cfg!(miri) { (70_000, 4) } else { (300_000, 200) };
    let (memory, mut model) = (rig.alloc(len), vec![0; len]);
    rig.set(memory, 0, len, null_mut());
    for round in 0..rounds {
        let start = random.usize(..len);
        let part = &mut model[start..random.usize(start..=len)];
        part.fill(random.u8(..2));
        match part {
            [] => {}
            [value, ..] if round % 2 == 0 => {
                rig.set(memory + start as u64, *value, part.len(), null_mut())
            }
            _ => {
                part[random.usize(..part.len())] = 9;
                call!(rig, cuMemcpyHtoD(memory + start as u64, part.as_ptr().cast(), part.len()));
            }
        }
        assert!(rig.read(memory, len) == model, "round {round}");
    }
}

#[test]
#[cfg_attr(miri, ignore = "too large")]
fn an_array_of_many_gigabytes_costs_only_what_is_written() {
    let rig = Rig::with(Settings::new().memory_bytes(40 << 30));
    let array = rig.array(F32, [131_072, 65_536, 0], 0);
    let corner = CUDA_MEMCPY3D {
        dstXInBytes: 4 * 131_071,
        dstY: 65_535,
        ..host_to_array(&[1, 2, 3, 4], array, [4, 1, 1])
    };
    call!(rig, cuMemcpy3D(&corner));
    assert_eq!(read_padded(&rig, array, [4 * 131_071, 65_535, 0], [4, 1, 1])[1..5], [1, 2, 3, 4]);
}

#[test]
fn structs_with_padding_go_up_and_come_back() {
    let (rig, sent, mut back) = (Rig::any(), [(1_u8, 2_u32), (3, 4)], [(0_u8, 0_u32); 2]);
    let (size, memory) = (size_of_val(&sent), rig.alloc(size_of_val(&sent)));
    call!(rig, cuMemcpyHtoD(memory, sent.as_ptr().cast(), size));
    call!(rig, cuMemcpyDtoH(back.as_mut_ptr().cast(), memory, size));
    assert_eq!(back, sent);
}

#[test]
fn pageable_memory_is_read_only_when_the_copy_runs() {
    let rig = Rig::fake();
    let (memory, source) = (rig.alloc(1), std::cell::Cell::new(1_u8));
    call!(rig, cuMemcpyHtoDAsync(memory, source.as_ptr().cast(), 1, rig.stream()));
    source.set(2);
    assert_eq!(rig.read(memory, 1), [2]);
}

#[test]
fn pinned_and_registered_memory_have_device_addresses() {
    let rig = Rig::any();
    let (stream, memory, mut own) = (rig.stream(), rig.alloc(4), vec![0_u8; 9]);
    let pinned: *mut c_void = make!(rig, cuMemHostAlloc(4, CU_MEMHOSTALLOC_DEVICEMAP));
    let registered: *mut c_void = own[1..].as_mut_ptr().cast();
    call!(rig, cuMemHostRegister(registered, 8, CU_MEMHOSTREGISTER_DEVICEMAP));
    assert_eq!(
        status!(rig, cuMemHostRegister(registered, 4, 0)),
        CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED
    );
    let [a, b] =
        [pinned, registered].map(|host| -> u64 { make!(rig, cuMemHostGetDevicePointer(host, 0)) });
    assert_eq!(a, pinned.addr() as u64);

    rig.set(a, 6, 4, stream);
    call!(rig, cuMemcpyHtoDAsync(memory, pinned, 4, stream));
    call!(rig, cuMemcpyAsync(b + 2, memory, 4, stream));
    call!(rig, cuStreamSynchronize(stream));
    call!(rig, cuMemHostUnregister(registered));
    call!(rig, cuMemFreeHost(pinned));
    assert_eq!(own, [0, 0, 0, 6, 6, 6, 6, 0, 0]);
    rig.expect_clean();
}

#[test]
fn a_bad_copy_is_a_violation_and_changes_nothing() {
    type Spoil = fn(&mut CUDA_MEMCPY3D);
    let cases: [(Spoil, _, _); 6] = [
        (
            |copy| copy.srcPitch = 0,
            ViolationKind::Misuse,
            "source: 12 bytes from byte 0 do not fit a pitch of 0",
        ),
        (|copy| copy.srcHeight = 1, ViolationKind::Misuse, "do not fit a slice of 1"),
        (|copy| copy.WidthInBytes = 3, ViolationKind::Misuse, "split the 4-byte elements"),
        (|copy| copy.dstY = 1, ViolationKind::Overrun, "3 x 2 x 2 array"),
        (|copy| copy.dstZ = usize::MAX, ViolationKind::Overrun, "destination"),
        (|copy| copy.srcZ = usize::MAX, ViolationKind::Overrun, "overflows"),
    ];
    for (spoil, kind, words) in cases {
        let rig = Rig::fake();
        let mut copy = host_to_array(&[0; 48], rig.array(F32, [3, 2, 2], 0), [12, 2, 2]);
        spoil(&mut copy);
        assert_eq!(status!(rig, cuMemcpy3DAsync(&copy, null_mut())), CUDA_ERROR_INVALID_VALUE);
        rig.expect(kind, &[words]);
        assert_eq!(rig.gpu.pending_work(), 0);
    }
}

#[test]
fn overruns_and_overlaps_that_the_driver_lets_through_are_caught() {
    let rig = Rig::fake();
    let taps = make!(rig, cuModuleGetGlobal(null_mut(), rig.module(PTX), c"taps".as_ptr()));
    assert_eq!(
        status!(rig, cuMemcpyHtoD(taps, [0_u8; 9].as_ptr().cast(), 9)),
        CUDA_ERROR_INVALID_VALUE
    );
    rig.expect(ViolationKind::Overrun, &["9 bytes", "global `taps`", "8 bytes"]);

    let memory = rig.alloc(4096);
    assert_eq!(status!(rig, cuMemcpyDtoD(memory + 3, memory, 4)), CUDA_ERROR_INVALID_VALUE);
    call!(rig, cuMemcpyDtoD(memory + 4, memory, 4));
    let too_tall = over_rows(memory, U8, [32, 129], 32);
    assert_eq!(
        status!(rig, cuTexObjectCreate(&mut 0, &too_tall, &Default::default(), null_mut())),
        CUDA_ERROR_INVALID_VALUE
    );
    assert_eq!(rig.kinds()[1..], [ViolationKind::Misuse, ViolationKind::Overrun]);
}
