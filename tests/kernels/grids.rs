use cuda_tex::{Buffer, Grid, Program, sys};

use crate::support::{Outcome, Rig, refused};

#[test]
fn blocks_and_grids_past_a_limit_are_refused() -> Outcome {
    let rig = Rig::new();
    if cfg!(miri) {
        rig.stand_in("fill", |_| {});
    }
    let module = rig.basic();
    let (fill, bounded) = (module.kernel("fill")?, module.kernel("bounded")?);
    let mut out = Buffer::<f32>::zeroed(&rig.stream, 1)?;
    let mut run = |grid| rig.run_grid(&fill, grid, (&mut out, 1_f32, 0, 0, 0_f32));
    run(Grid::new([1, 65535], [32, 32]))?;
    refused(run(Grid::new([1], [33, 32])), &["33 x 32", "1056 threads", "at most 1024"]);
    refused(run(Grid::cover([8, 8], [16, 0])), &["0 threads", "at least 1"]);
    refused(run(Grid::new([1], [usize::MAX, 2])), &["at most 1024"]);
    refused(run(Grid::new([1], [1, 1, 65])), &["depth of the block", "65", "64"]);
    refused(run(Grid::new([1, 65536], [1])), &["height of the grid", "65536", "65535"]);
    refused(run(Grid::cover([usize::MAX], [2])), &["width of the grid"]);
    refused(rig.run_grid(&bounded, Grid::new([1], [65]), ()), &["`bounded`", "at most 64"]);
    Ok(())
}

#[test]
fn an_empty_grid_does_nothing() -> Outcome {
    let rig = Rig::new();
    let fill = rig.basic().kernel("fill")?;
    let mut out = Buffer::<f32>::zeroed(&rig.stream, 1)?;
    rig.run_grid(&fill, Grid::cover([5, 0], [4, 4]), (&mut out, 1_f32, 1, 0, 0_f32))?;
    assert_eq!(out.to_vec(&rig.stream)?, [0.0]);
    Ok(())
}

#[test]
fn dynamic_shared_memory_goes_up_to_the_devices_limit() -> Outcome {
    let rig = Rig::new();
    let kernel = rig.basic().kernel("last_shared")?;
    let most = kernel.attributes()?.max_dynamic_shared_bytes;
    let limit = sys::CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN;
    assert_eq!(most as i32, rig.context.attribute(limit)?);
    let (grid, mut out) = (Grid::new([1], [128]), Buffer::<i32>::zeroed(&rig.stream, 1)?);
    for bytes in [1024, most].into_iter().take(if cfg!(miri) { 1 } else { 2 }) {
        rig.run_grid(&kernel, grid.shared_bytes(bytes), (&mut out, bytes as i32 / 4))?;
        assert_eq!(out.to_vec(&rig.stream)?, [bytes as i32 / 4 - 1]);
    }
    refused(
        rig.run_grid(&kernel, grid.shared_bytes(most + 1), (&mut out, 1)),
        &[&most.to_string(), &(most + 1).to_string()],
    );
    Ok(())
}

#[test]
fn occupancy_falls_as_shared_memory_grows() -> Outcome {
    let rig = Rig::new();
    let module = rig.basic();
    let kernel = module.kernel("last_shared")?;
    kernel.set_attribute(sys::CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT, 100)?;
    assert!(kernel.occupancy(128, 0)? > 2);
    // A multiprocessor of compute capability 6.1 has room for two such blocks.
    assert!(matches!(kernel.occupancy(128, kernel.attributes()?.max_dynamic_shared_bytes)?, 1 | 2));
    assert_eq!(module.kernel("bounded")?.best_block_threads(0)?, 64);
    refused(kernel.occupancy(0, 0), &["at least 1"]);
    Ok(())
}

#[test]
#[cfg_attr(miri, ignore = "too large")]
fn a_cooperative_grid_must_be_resident() -> Outcome {
    let rig = Rig::new();
    let fill = rig.basic().kernel("fill")?;
    let most = fill.resident_blocks(256, 0)?;
    let mut out = Buffer::<f32>::zeroed(&rig.stream, 1)?;
    let mut run = |blocks| {
        rig.run_grid(
            &fill,
            Grid::new([blocks], [256]).cooperative(),
            (&mut out, 1_f32, 1, 0, 0_f32),
        )
    };
    refused(run(most + 1), &["cooperative", &format!("only {most}")]);
    run(most)?;
    assert_eq!(out.to_vec(&rig.stream)?, [1.0]);
    Ok(())
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_a_grid_is_made_of_whole_clusters() -> Outcome {
    let rig = Rig::new();
    // The fake does not run clusters.
    rig.stand_in("k", |launch| launch.pointer(0).set(0, 8));
    let source = "__global__ void __cluster_dims__(4, 1, 1) k(int* out) { atomicAdd(out, 1); }";
    let kernel = Program::new(source).load(&rig.context)?.kernel("k")?;
    let mut out = Buffer::<i32>::zeroed(&rig.stream, 1)?;
    refused(
        rig.run_grid(&kernel, Grid::new([6], [1]), (&mut out,)),
        &["`k`", "[4, 1, 1]", "[6, 1, 1]"],
    );
    rig.run_grid(&kernel, Grid::new([8], [1]), (&mut out,))?;
    assert_eq!(out.to_vec(&rig.stream)?, [8]);
    Ok(())
}

const REQUIRES_128: &str = ".version 8.0\n.target sm_75\n.address_size 64\n.visible .entry k() .reqntid 128, 1, 1 { ret; }";

#[test]
#[ignore = "needs nvcc"]
fn nvcc_a_cubin_tells_the_block_that_it_requires() -> Outcome {
    let rig = Rig::new();
    let folder = crate::tools::Folder::with(&[("k.ptx", REQUIRES_128)]);
    let mut nvcc = std::process::Command::new(crate::tools::nvcc_path());
    let target = format!("-arch=sm_{}", crate::binaries::architecture(&rig.context));
    assert!(
        nvcc.current_dir(folder.path("")).args(["-cubin", &target, "k.ptx"]).status()?.success()
    );
    let mut cubin = std::fs::read(folder.path("k.cubin"))?;
    if rig.as_fake().is_some() {
        // The fake runs only PTX, so it is given that too.
        cubin.extend([b"\0cuda-tex ptx\0", REQUIRES_128.as_bytes()].concat());
    }
    let kernel = rig.context.load_module(cubin)?.kernel("k")?;
    refused(rig.run_grid(&kernel, Grid::new([1], [32]), ()), &["`k`", "[128, 1, 1]", "[32, 1, 1]"]);
    Ok(rig.run_grid(&kernel, Grid::new([1], [128]), ())?)
}
