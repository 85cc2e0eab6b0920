//! Modules, launches and stand-ins.

use std::ffi::{CStr, c_void};
use std::ptr::{null_mut, without_provenance_mut};

use cuda_sys::*;
use cuda_tex::fake::{Fetch, Launch, Settings, ViolationKind};

use crate::rig::*;

const SCALE: &CStr = c"_ZN2ns5scaleIfEEvT_cd";

#[test]
fn a_module_has_what_its_ptx_declares() {
    let rig = Rig::any();
    let (module, mut size) = (rig.module(PTX), 0);
    let taps = make!(rig, cuModuleGetGlobal(&mut size, module, c"taps".as_ptr()));
    assert_eq!(rig.read(taps, size), [1, 0, 0, 0, 2, 0, 0, 0]);
    assert_eq!(
        status!(rig, cuModuleGetFunction(&mut null_mut(), module, c"scale".as_ptr())),
        CUDA_ERROR_NOT_FOUND
    );

    let scale = make!(rig, cuModuleGetFunction(module, SCALE.as_ptr()));
    let threads: i32 =
        make!(rig, cuFuncGetAttribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, scale));
    assert_eq!(threads, 128);
    rig.expect_clean();
}

#[test]
fn bad_ptx_leaves_its_line_in_the_log() {
    let (rig, mut log) = (Rig::any(), [0_u8; 256]);
    let ptx = c".version 8.0\n.target sm_50\n.entry (\n";
    let mut options = [CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES];
    let mut values: [*mut c_void; 2] = [log.as_mut_ptr().cast(), without_provenance_mut(256)];
    let status = status!(
        rig,
        cuModuleLoadDataEx(
            &mut null_mut(),
            ptx.as_ptr().cast(),
            2,
            options.as_mut_ptr(),
            values.as_mut_ptr()
        )
    );
    assert_eq!(status, CUDA_ERROR_INVALID_PTX);
    assert!(String::from_utf8_lossy(&log).contains("line 3"));
}

#[test]
fn a_block_is_held_to_the_limits() {
    let rig = Rig::any();
    let kernel = rig.kernel(|_| {});
    let launch = |block| rig.try_launch(kernel, block, null_mut(), &[0, 0]);
    assert_eq!([[32, 32, 1], [1, 1, 64]].map(launch), [CUDA_SUCCESS; 2]);
    assert_eq!([[33, 32, 1], [1, 1, 65], [0, 1, 1]].map(launch), [CUDA_ERROR_INVALID_VALUE; 3]);
}

#[test]
fn a_stand_in_goes_by_the_source_name() {
    for name in ["ns::scale<float>", "ns::scale", "scale", SCALE.to_str().unwrap()] {
        let rig = Rig::fake();
        let scale = make!(rig, cuModuleGetFunction(rig.module(PTX), SCALE.as_ptr()));
        let launch = || rig.try_launch(scale, [1; 3], null_mut(), &[0, 0, 0]);
        rig.gpu.stand_in(name, |launch| launch.fault(CUDA_ERROR_ASSERT));
        assert_eq!(launch(), CUDA_SUCCESS);
        rig.gpu.run_pending();
        assert!(rig.gpu.last_refusal().unwrap().contains("the stand-in raised"));
    }
}

#[test]
fn a_stand_in_reaches_memory_globals_textures_and_surfaces() {
    let rig = Rig::fake();
    let (out, array) = (rig.alloc(12), rig.array(F32, [3, 2, 0], CUDA_ARRAY3D_SURFACE_LDST));
    let surface = make!(rig, cuSurfObjectCreate(&over_array(array)));
    let texture = rig.texture(over_array(array), Default::default());
    let write = rig.kernel(|launch| {
        for [x, y, _] in launch.threads() {
            let tap = launch.global::<u32>("taps").get(y);
            launch.surface_write(launch.arg(0), [x, y, 0], (10 * tap + x as u32) as f32);
        }
    });
    rig.try_launch(write, [3, 2, 1], null_mut(), &[surface, 0]).result().unwrap();
    let read = rig.kernel(move |launch| {
        launch.global::<u32>("ns::count").set(0, 4);
        let texel = launch.sample(launch.arg(0), [2.5, 1.5])[0];
        let count = launch.load::<u32>(launch.global::<u32>("ns::count").address());
        launch.pointer(1).write(0, &[texel, launch.surface_read(surface, [1, 0, 0]), count as f32]);
    });
    rig.launch(read, null_mut(), [texture, out]);
    assert_eq!(rig.gpu.sample(texture, [0.5, 1.5, 0.0])[0], 20.0);
    assert_eq!(rig.read(out, 12), bytemuck::bytes_of(&[22.0_f32, 11.0, 4.0]));
    rig.expect_clean();
}

#[test]
fn a_bad_access_is_a_violation_and_a_fault() {
    type Body = fn(&Launch<'_>);
    let cases: [(Body, _, _); 8] = [
        (|launch| launch.pointer(0).set(4, 0_u32), ViolationKind::Overrun, "4 bytes from byte 16"),
        (
            |launch| drop(launch.pointer::<u32>(0).read(1, usize::MAX)),
            ViolationKind::Overrun,
            "16 bytes",
        ),
        (|launch| launch.store(launch.arg::<u64>(0) + 16, 0_u8), ViolationKind::Overrun, "byte 16"),
        (
            |launch| launch.store(launch.arg::<u64>(0) + 2, 0_u32),
            ViolationKind::Misuse,
            "aligned to 4",
        ),
        (|launch| launch.store(0, 0_u8), ViolationKind::Misuse, "0x0 is no address"),
        (
            |launch| launch.global("taps").set(0, 0_u32),
            ViolationKind::Misuse,
            "constant global `taps`",
        ),
        (|launch| _ = launch.arg::<i32>(1), ViolationKind::Misuse, "argument 1 as `i32`"),
        (
            |launch| launch.surface_write(launch.arg(1), [3, 0, 0], 0_f32),
            ViolationKind::Overrun,
            "3 x 2 x 1 array",
        ),
    ];
    for (body, kind, words) in cases {
        let rig = Rig::fake();
        let array = rig.array(F32, [3, 2, 0], CUDA_ARRAY3D_SURFACE_LDST);
        rig.launch(
            rig.kernel(body),
            null_mut(),
            [rig.alloc(16), make!(rig, cuSurfObjectCreate(&over_array(array)))],
        );
        assert_ne!(status!(rig, cuCtxSynchronize()), CUDA_SUCCESS);
        rig.expect(kind, &["kernel `work`", words]);
    }
}

#[test]
fn a_fault_sticks_and_everything_can_still_be_let_go() {
    let bodies: [fn(&Launch<'_>); 2] =
        [|launch| launch.fault(CUDA_ERROR_ASSERT), |_| panic!("on purpose")];
    for body in bodies {
        let rig = Rig::fake();
        let (stream, memory) = (rig.stream(), rig.alloc(4));
        rig.launch(rig.kernel(body), stream, [memory, 0]);
        rig.set(memory, 0, 4, null_mut());
        assert_eq!(status!(rig, cuStreamSynchronize(stream)), CUDA_ERROR_ASSERT);
        assert_eq!(status!(rig, cuMemAlloc(&mut 0, 4)), CUDA_ERROR_ASSERT);
        assert!(rig.gpu.last_refusal().unwrap().contains("kernel `work`"));
        assert_eq!(status!(rig, cuMemFree(memory)), CUDA_ERROR_ASSERT);
        call!(rig, cuDevicePrimaryCtxRelease(0));
        assert_eq!(rig.gpu.live_objects(), 0);
        rig.expect_clean();
    }
}

#[test]
fn a_stand_in_that_calls_the_gpu_faults_and_does_not_hang() {
    let rig = Rig::fake();
    let gpu = rig.gpu.clone();
    rig.launch(rig.kernel(move |_| _ = gpu.driver_calls()), null_mut(), [0, 0]);
    assert_eq!(status!(rig, cuCtxSynchronize()), CUDA_ERROR_ASSERT);
    // The stand-in owns the machine that owns it.
    rig.gpu.stand_in("work", |_| {});
}

#[test]
fn a_texture_does_not_see_its_own_kernel_s_writes() {
    let rig = Rig::fake();
    let memory = rig.alloc(8);
    rig.set(memory, 0, 8, null_mut());
    let texture = rig.texture(over_memory(memory, F32, 8), Default::default());
    let kernel = rig.kernel(|launch| {
        let values = launch.pointer::<f32>(1);
        values.set(0, 5.0);
        values.set(1, 1.0 + launch.sample(launch.arg(0), Fetch::index(0))[0]);
    });
    for expected in [[5.0_f32, 1.0], [5.0, 6.0]] {
        rig.launch(kernel, null_mut(), [texture, memory]);
        assert_eq!(rig.read(memory, 8), bytemuck::bytes_of(&expected));
    }
    rig.expect_clean();
}

#[test]
fn linked_parts_load_as_one_module() -> cuda_tex::Result<()> {
    let gpu = cuda_tex::fake::Gpu::new();
    let context = gpu.context()?;
    let other = ".version 8.0\n.target sm_50\n.address_size 64\n.visible .global .u32 extra = 7;\n";
    let module = context.link(&[PTX.to_bytes(), other.as_bytes()])?;
    module.kernel("work")?;
    assert_eq!(module.global::<u32>("extra")?.to_vec(&context.stream()?)?, [7]);
    drop((module, context));
    assert_eq!((gpu.violations(), gpu.leaks()), (vec![], vec![]));
    Ok(())
}

#[test]
fn a_driver_from_12_4_tells_where_parameters_lie() {
    let rig = if crate::support::on_gpu() { Rig::real() } else { Rig::with(Settings::new()) };
    let scale = make!(rig, cuModuleGetFunction(rig.module(PTX), SCALE.as_ptr()));
    let (mut offset, mut size) = (0, 0);
    call!(rig, cuFuncGetParamInfo(scale, 2, &mut offset, &mut size));
    assert_eq!((offset, size), (8, 8));
    assert_eq!(
        status!(rig, cuFuncGetParamInfo(scale, 3, &mut offset, &mut size)),
        CUDA_ERROR_INVALID_VALUE
    );
}
