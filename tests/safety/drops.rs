//! Owners can be dropped at any time and in any order, and only the last one waits.

use std::any::Any;

use cuda_tex::fake::Settings;
use cuda_tex::*;

use crate::kernels::{Kernels, ROW};
use crate::lab::{Lab, assert_clean, image, machine, rounds, row};
use crate::support::{Outcome, refused};

/// One owner of each kind, all in use by work that is held back on `stream`.
pub fn busy_owners(context: &Context, stream: &Stream) -> Result<Vec<Box<dyn Any>>> {
    busy_owners_with(context, stream, true)
}

pub fn busy_owners_with(
    context: &Context,
    stream: &Stream,
    has_mipmap: bool,
) -> Result<Vec<Box<dyn Any>>> {
    let (kernels, other) = (Kernels::load(context)?, context.stream()?);
    let (mut array, mut buffer) = (image(stream, 7)?, row(stream, 0)?);
    let mut mipmap =
        has_mipmap.then(|| Mipmapped::<Array<u32, 2>>::zeroed(stream, [ROW, 3], 2)).transpose()?;
    let mut pitched = Pitched::<u32, 2>::zeroed(stream, [ROW, 3])?;
    let mut pinned = Pinned::<u32>::zeroed(context, ROW)?;
    let mut registered = Pinned::register(context, vec![0_u32; ROW])?;
    let (texture, mut surface) = (array.texture(Sampler::point())?, array.surface()?);
    let rows = pitched.texture(Sampler::point())?;

    kernels.linger(stream, std::time::Duration::from_millis(50))?;
    kernels.bind(stream, &rows)?;
    stream.copy(&array, &mut pitched)?;
    kernels.fetch_bound(stream, &mut buffer)?;
    kernels.paint(&other, &buffer, &mut surface)?;
    kernels.fetch(&other, &texture, &mut pinned)?;
    other.copy(&buffer, &mut registered)?;
    mipmap.iter_mut().try_for_each(|it| other.copy(&array, &mut it.level_mut(0)?))?;
    let event = other.record()?;
    macro_rules! boxed {
        ($($owner:ident)*) => { vec![$(Box::new($owner)),*] };
    }
    Ok(
        boxed!(kernels other array buffer mipmap pitched pinned registered texture surface rows event),
    )
}

#[test]
fn an_array_dropped_under_a_kernel_is_not_given_to_another_stream() -> Outcome {
    let lab = Lab::new();
    let (stream, other) = (&lab.stream, &lab.context.stream()?);
    let (sevens, mut out) = (image(stream, 7)?, row(stream, 0)?);
    let texture = sevens.texture(Sampler::point())?;
    lab.hold(stream)?;
    lab.kernels.fetch(stream, &texture, &mut out)?;
    lab.without_waiting(stream, || drop((texture, sevens)));
    let nines = image(other, 9)?;
    assert_eq!(out.to_vec(stream)?, [7; ROW]);
    assert_eq!(nines.to_vec(stream)?, [9; ROW * 3]);
    Ok(())
}

#[test]
fn no_drop_waits() -> Outcome {
    let lab = Lab::new();
    // Memory this large is freed by its drop, if it is idle.
    let large = || {
        // SAFETY: it is never read.
        unsafe { Buffer::<u32>::uninit(&lab.stream, 16 << 20) }
    };
    let (idle, mut busy) = (large()?, large()?);
    let owners = busy_owners(&lab.context, &lab.stream)?;
    busy.slice_mut(..ROW)?.fill(&lab.stream, 7)?;
    lab.without_waiting(&lab.stream, || drop((owners, idle, busy)));
    Ok(())
}

#[test]
fn owners_go_in_any_order_and_the_last_releases_everything() -> Outcome {
    for seed in 0..rounds(40) as u64 {
        let gpu = machine(Settings::new().memory_pools(seed % 2 == 0));
        let context = gpu.context()?;
        let stream = context.stream()?;
        let mut owners = busy_owners(&context, &stream)?;
        owners.extend([Box::new(context) as _, Box::new(stream) as _]);
        fastrand::Rng::with_seed(seed).shuffle(&mut owners);
        let waits = gpu.host_waits();
        owners.truncate(1);
        assert_eq!(gpu.host_waits(), waits, "seed {seed}");
        drop(owners);
        assert_clean(&gpu);
    }
    Ok(())
}

#[test]
fn a_context_goes_while_another_device_uses_its_memory() -> Outcome {
    let gpu = machine(Settings::new().devices(2));
    let (near, far) = (gpu.context()?.stream()?, gpu.context_on(1)?.stream()?);
    let (source, mut copy) = (row(&near, 7)?, row(&far, 0)?);
    let texture = source.texture(Sampler::point())?;
    far.copy(&source, &mut copy)?;
    drop((texture, source, near));
    assert_eq!(copy.to_vec(&far)?, [7; ROW]);
    drop((copy, far));
    assert_clean(&gpu);
    Ok(())
}

#[test]
fn a_failed_release_is_reported_once_by_synchronize() -> Outcome {
    let gpu = machine(Settings::new());
    let context = gpu.context()?;
    let array = image(&context.stream()?, 7)?;
    gpu.fail_function("cuArrayDestroy", 1, sys::CUDA_ERROR_OPERATING_SYSTEM);
    drop(array);
    refused(context.synchronize(), &["cuArrayDestroy"]);
    Ok(context.synchronize()?)
}
