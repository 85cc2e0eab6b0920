//! What a user's small test costs under Miri. Its clock counts the blocks of code that it has
//! interpreted, so the result is the same on every machine.

#![cfg(miri)]

use std::time::Instant;

use cuda_tex::{Array, Buffer, Grid, Result, Sampler, fake::Gpu};

/// The cost of `job`, in turns of an empty loop.
fn turns(job: impl FnOnce() -> Result<()>) -> Result<u128> {
    let start = Instant::now();
    for _ in 0..1000 {}
    let thousand = start.elapsed();
    job()?;
    Ok(1000 * (start.elapsed() - thousand).as_nanos() / thousand.as_nanos())
}

#[test]
fn a_module_an_array_and_a_launch_are_cheap() -> Result<()> {
    let turns = turns(|| {
        let context = Gpu::new().context()?;
        let stream = context.stream()?;
        let kernel = context.load_ptx(include_str!("manual/cu/small.ptx"))?.kernel("fetch")?;
        let texture = Array::<f32, 2>::zeroed(&stream, [64, 64])?.texture(Sampler::linear())?;
        let mut out = Buffer::from_slice(&stream, &[1.0_f32; 32])?;
        // SAFETY: each of 32 threads writes one element.
        unsafe { kernel.launch(&stream, Grid::cover([32], [32]), (&texture, &mut out)) }?;
        assert_eq!(out.to_vec(&stream)?, [0.0; 32]);
        Ok(())
    })?;
    println!("{turns} turns");
    assert!(turns < 100_000, "{turns} turns");
    Ok(())
}

#[test]
fn loading_does_not_read_the_functions_bodies() -> Result<()> {
    let (context, ptx) =
        (Gpu::new().context()?, include_str!("../benches/interpreter/kernels.ptx"));
    let turns = turns(|| context.load_ptx(ptx).map(drop))?;
    println!("{turns} turns for {} bytes", ptx.len());
    assert!(turns < 4 * ptx.len() as u128, "{turns} turns");
    Ok(())
}
