//! Host memory as it lies. The driver has no such copy, so its column has our own of packed elements.

use bytemuck::cast_slice_mut;
use cuda_tex::*;

use crate::table::Row;
use crate::{Bench, Outcome};

/// Describes a piece of host memory.
type Describe<T, const N: usize> = fn(&mut [u8], [usize; N]) -> Result<HostViewMut<'_, T, N>>;

fn packed<T: Pod, const N: usize>(
    bytes: &mut [u8],
    extent: [usize; N],
) -> Result<HostViewMut<'_, T, N>> {
    HostViewMut::new(&mut cast_slice_mut(bytes)[..extent.iter().product()], extent)
}

fn fortran<T: Pod, const N: usize>(
    bytes: &mut [u8],
    mut extent: [usize; N],
) -> Result<HostViewMut<'_, T, N>> {
    extent.reverse();
    Ok(packed(bytes, extent)?.transposed())
}

fn rgb(bytes: &mut [u8], extent @ [width, _]: [usize; 2]) -> Result<HostViewMut<'_, [u8; 4], 2>> {
    Ok(HostViewMut::from_bytes(bytes, extent, 3 * width)?.without_alpha())
}

fn planar<S: Pod, const C: usize, const N: usize>(
    bytes: &mut [u8],
    extent: [usize; N],
) -> Result<HostViewMut<'_, [S; C], N>> {
    HostViewMut::planar(&mut cast_slice_mut(bytes)[..C * extent.iter().product::<usize>()], extent)
}

/// Times a copy each way between `describe`'s memory and `far`, beside a packed one.
fn both<T: Texel, D: Destination<Element = T>, const N: usize>(
    bench: &Bench,
    (near, far_name): (&str, &str),
    extent: [usize; N],
    goal: f64,
    describe: Describe<T, N>,
    far: impl Fn(&Stream, [usize; N]) -> Result<D>,
) -> Outcome {
    let sizes = extent.map(|side| side.to_string()).join(" x ");
    let name = |from, to| format!("{from} to {to}, against packed, {sizes} x {} B", size_of::<T>());
    if !bench.table.wants(&name(near, far_name)) && !bench.table.wants(&name(far_name, near)) {
        return Ok(());
    }
    let (stream, bytes) = (&bench.stream, extent.iter().product::<usize>() * size_of::<T>());
    let room_bytes = if near == "stepped" { 2 * bytes } else { bytes };
    let far = std::cell::RefCell::new(far(stream, extent)?);

    // The processor rearranges a corner, to compare with. All of it must come back as it went.
    let [mut sent, mut back] = [(); 2].map(|()| vec![0_u64; room_bytes.div_ceil(8)]);
    let mut rng = fastrand::Rng::with_seed(1);
    sent.fill_with(|| rng.u64(..));
    let (mut noise, corner) =
        (describe(cast_slice_mut(&mut sent), extent)?, extent.map(|side| side.min(40)));
    stream.copy(&noise, &mut *far.borrow_mut())?;
    let mut arrived = packed::<T, N>(cast_slice_mut(&mut back), extent)?;
    stream.copy(&*far.borrow(), &mut arrived)?;
    let on_host = |view: HostViewMut<'_, T, N>| -> Result<Vec<u8>> {
        let mut bytes = vec![0; corner.iter().product::<usize>() * size_of::<T>()];
        let mut to = HostViewMut::from_bytes(&mut bytes, corner, corner[0] * size_of::<T>())?;
        stream.copy(&view, &mut to).map(|()| bytes)
    };
    assert!(
        on_host(noise.region_mut([0; N], corner)?)?
            == on_host(arrived.into_region([0; N], corner)?)?
    );
    back.copy_from_slice(&sent);
    back[0] ^= 0xff;
    stream.copy(&*far.borrow(), &mut describe(cast_slice_mut(&mut back), extent)?)?;
    assert!(back == sent, "{near}: the wrong bytes came back");

    let up = |describe: Describe<T, N>| {
        stream
            .copy(&describe(&mut bench.arena.cold(room_bytes), extent)?, &mut *far.borrow_mut())?;
        Ok(stream.synchronize()?)
    };
    let down = |describe: Describe<T, N>| {
        Ok(stream
            .copy(&*far.borrow(), &mut describe(&mut bench.arena.cold(room_bytes), extent)?)?)
    };
    let row = |name| Row { bytes, goals: [goal, 0.0], ..Row::new(name) };
    bench.table.time(row(name(near, far_name)), &mut || up(describe), &mut || up(packed), None)?;
    bench.table.time(row(name(far_name, near)), &mut || down(describe), &mut || down(packed), None)
}

pub fn rows(bench: &Bench) -> Outcome {
    const UHD: [usize; 2] = [3840, 2160];
    let (near_par, par) = (1.0 / 1.25, 1.0 / 1.1);
    let bottom_up: Describe<_, 2> = |bytes, extent| Ok(rgb(bytes, extent)?.flipped(1));
    let planar_rgb: Describe<[u8; 4], 2> =
        |bytes, extent| Ok(planar(bytes, extent)?.without_alpha());
    for (extent, goal) in
        [(UHD, par), ([1921, 1079], 0.0), ([640, 480], 0.0), ([131, 97], 0.0), ([64, 48], 0.0)]
    {
        both(bench, ("RGB", "array"), extent, goal, rgb, Array::zeroed)?;
    }
    both(bench, ("bottom-up RGB", "array"), UHD, par, bottom_up, Array::zeroed)?;
    both(bench, ("bottom-up RGB", "pitched"), [4099, 3001], par, bottom_up, Pitched::zeroed)?;
    let flipped: Describe<f32, 2> = |bytes, extent| Ok(packed(bytes, extent)?.flipped(1));
    both(bench, ("bottom-up", "array"), UHD, par, flipped, Array::zeroed)?;

    both(bench, ("planar RGB", "array"), UHD, near_par, planar_rgb, Array::zeroed)?;
    both(bench, ("planar", "array"), UHD, near_par, planar::<u8, 4, 2>, Array::zeroed)?;
    both(bench, ("planar", "pitched"), UHD, near_par, planar::<f32, 4, 2>, Pitched::zeroed)?;
    both(bench, ("planar", "array"), [512; 3], near_par, planar::<u8, 4, 3>, Array::zeroed)?;
    both(bench, ("Fortran", "array"), UHD, near_par, fortran::<f32, 2>, Array::zeroed)?;
    both(bench, ("Fortran", "array"), UHD, near_par, fortran::<u8, 2>, Array::zeroed)?;
    both(bench, ("Fortran", "pitched"), [1001, 777], 0.0, fortran::<f64, 2>, Pitched::zeroed)?;
    both(bench, ("Fortran", "array"), [512; 3], near_par, fortran::<f32, 3>, Array::zeroed)?;
    both(bench, ("Fortran", "array"), [512; 3], near_par, fortran::<u8, 3>, Array::zeroed)?;
    both(
        bench,
        ("Fortran", "pitched"),
        [301, 299, 203],
        near_par,
        fortran::<u16, 3>,
        Pitched::zeroed,
    )?;

    let stepped: Describe<f32, 2> =
        |bytes, [width, height]| packed(bytes, [2 * width, height])?.stepped([2, 1]);
    both(bench, ("stepped", "array"), [1920, 2160], 0.0, stepped, Array::zeroed)
}
