//! What a test learns from a kernel that prints, fails or cannot be run.

use cuda_tex::fake::{Gpu, ViolationKind};
use cuda_tex::sys::{CUDA_ERROR_ASSERT, CUDA_ERROR_LAUNCH_FAILED, CUDA_ERROR_NOT_SUPPORTED};
use cuda_tex::{Buffer, Grid, Result};

use crate::launch::launch;
use crate::support::{Outcome, refused};

const PTX: &str = include_str!("cu/output.ptx");

fn run(gpu: &Gpu, names: &[&str]) -> Result<()> {
    let context = gpu.context()?;
    let module = context.load_ptx(PTX)?;
    names.iter().try_for_each(|name| launch(&context, &module, name).map(drop))
}

#[test]
fn printf_formats_as_c_does() -> Outcome {
    let gpu = Gpu::new();
    run(&gpu, &["print"])?;
    let expected =
        "-7   +42 9   | 0xff -1099511627776 -1 z% (nil)\n2.67  1.235e+04 1e-05    7 abc|    xy 8\n";
    assert_eq!((gpu.printed().as_str(), gpu.violations()), (expected, Vec::new()));
    Ok(())
}

#[test]
fn an_assertion_or_a_trap_is_in_the_next_waits_error() {
    let words = ["`insist`", "output.cu:13", "thread (2, 0, 0) of block (2, 0, 0)", "] != 130`"];
    assert_eq!(refused(run(&Gpu::new(), &["insist"]), &words).status(), Some(CUDA_ERROR_ASSERT));
    let words = ["`give_up`", "output.cu:17", "thread (6, 0, 0) of block (1, 0, 0) traps"];
    assert_eq!(
        refused(run(&Gpu::new(), &["give_up"]), &words).status(),
        Some(CUDA_ERROR_LAUNCH_FAILED)
    );
}

#[test]
fn a_kernel_that_cannot_be_run_is_refused_and_its_module_works() -> Outcome {
    let gpu = Gpu::new();
    let error = refused(
        run(&gpu, &["use_tensor_cores"]),
        &["`wmma.load.c.sync", "output.cu:22", "stand-in"],
    );
    assert_eq!(error.status(), Some(CUDA_ERROR_NOT_SUPPORTED));
    run(&gpu, &["print"])?;
    gpu.stand_in("use_tensor_cores", |_| {});
    run(&gpu, &["use_tensor_cores"])?;
    assert_eq!(gpu.violations(), []);
    Ok(())
}

#[test]
fn a_bug_is_reported_once_however_often_it_is_launched() -> Outcome {
    let gpu = Gpu::new();
    run(&gpu, &["race"; if cfg!(miri) { 2 } else { 3 }])?;
    assert_eq!(Vec::from_iter(gpu.violations().iter().map(|it| it.kind)), [ViolationKind::Race]);
    Ok(())
}

const HEADER: &str = ".version 8.0 .target sm_70 .address_size 64\n";

#[test]
fn memory_stays_uninitialised_through_a_copy_and_a_report_can_give_a_ptx_line() -> Outcome {
    let gpu = Gpu::new();
    let stream = gpu.context()?.stream()?;
    // SAFETY: the fake gives it a value.
    let (mut first, mut second) =
        (unsafe { Buffer::<u32>::uninit(&stream, 2) }?, Buffer::zeroed(&stream, 2)?);
    first.slice_mut(..1)?.fill(&stream, 5)?;
    stream.copy(&first, &mut second)?;
    let body = ".entry double(.param .u64 p) { .reg .b64 %a; .reg .b32 %v;
        ld.param.u64 %a, [p]; ld.u32 %v, [%a];
        add.u32 %v, %v, %v; st.u32 [%a], %v; }";
    let kernel = stream.context().load_ptx([HEADER, body].concat())?.kernel("double")?;
    for (element, reports) in [(0, 0), (1, 1)] {
        // SAFETY: the kernel uses one element.
        unsafe {
            kernel.launch(&stream, Grid::new([1], [1]), (&mut second.slice_mut(element..)?,))
        }?;
        stream.synchronize()?;
        assert_eq!(gpu.violations().len(), reports);
    }
    let report = &gpu.violations()[0].message;
    assert!(
        report.contains("at PTX line 4, thread") && report.ends_with("read at PTX line 3"),
        "{report}"
    );
    Ok(())
}

#[test]
fn each_part_of_a_linked_module_has_its_own_static_names() -> Outcome {
    let own = |value| format!(".func (.reg .b32 r) own() {{ mov.b32 r, {value}; ret; }}");
    let library = ".visible .func (.reg .b32 r) shared() { call (r), own; ret; }";
    let kernel = ".extern .func (.reg .b32 r) shared();
        .visible .entry both(.param .u64 p) { .reg .b64 %a; .reg .b32 %v<2>;
        call (%v0), own; call (%v1), shared; ld.param.u64 %a, [p]; st.v2.b32 [%a], {%v0, %v1}; }";
    let gpu = Gpu::new();
    let stream = gpu.context()?.stream()?;
    let module = stream
        .context()
        .link(&[[HEADER, &own(1), kernel].concat(), [HEADER, &own(2), library].concat()])?;
    let mut out = Buffer::<u32>::zeroed(&stream, 2)?;
    // SAFETY: the kernel writes two elements.
    unsafe { module.kernel("both")?.launch(&stream, Grid::new([1], [1]), (&mut out,)) }?;
    assert_eq!((out.to_vec(&stream)?, gpu.violations()), (vec![1, 2], Vec::new()));
    Ok(())
}
