//! Random copies and fills, valid and not, held to a CPU model: either the right bytes and
//! untouched neighbours and gaps, or an error and nothing changed. Host memory has random strides,
//! flips and channels, and device memory may be cast.
//!
//! `CUDA_TEX_TEST_CASES` sets how many, and `CUDA_TEX_TEST_SEED` the first seed.

use cuda_tex::*;
use fastrand::Rng;

use crate::model::{Action, Extent, KINDS, Memory, STRIDED, noise};
use crate::support::{Rig, on_gpu, setting};

/// The cases that each pair of memories serves.
const ROUND: u64 = 5;

/// Mostly tiny. The rest is of the sizes and shapes at which copies change their route.
fn draw_extent(rng: &mut Rng, element_bytes: usize, most_bits: usize) -> Extent {
    let elements = (1 << rng.usize(12..=most_bits)) / element_bytes * rng.usize(70..140) / 100;
    let split =
        |width: usize, depth: usize| [width, (elements / width / depth).clamp(1, 1500), depth];
    match rng.usize(..if cfg!(miri) { 1 } else { 63 }) {
        60.. => split(rng.usize(1..200), rng.usize(1..50)).map(|side| side.min(200)),
        56 => [elements.min(4000), rng.usize(1..4), 1],
        57 => split(rng.usize(1..5), rng.usize(1..40)),
        58 => split(rng.usize(100..1500), 1),
        59 => split(rng.usize(20..400), rng.usize(1..9)),
        _ => [rng.usize(1..40), rng.usize(1..9), rng.usize(1..7)],
    }
}

/// A number that is probably wrong.
fn spoil(rng: &mut Rng, value: usize) -> usize {
    [
        0,
        value.wrapping_add(1),
        value.wrapping_sub(1),
        value.wrapping_neg(),
        usize::MAX,
        1 << 63,
        1 << 32,
    ][rng.usize(..7)]
}

/// A box of `extent` in `memory`, which now and then does not fit or has another extent.
fn draw_box<T: Texel + Send + Sync>(
    rng: &mut Rng,
    memory: &Memory<T>,
    mut extent: Extent,
) -> (Extent, Extent) {
    let mut origin =
        [0, 1, 2].map(|axis| rng.usize(..=memory.extent[axis].saturating_sub(extent[axis])));
    let axis = rng.usize(..Memory::<T>::axes(memory.kind));
    match rng.usize(..16) {
        0 => origin[axis] = spoil(rng, origin[axis]),
        1 => extent[axis] = spoil(rng, extent[axis]),
        2 => origin[axis] = (memory.extent[axis] + 1).saturating_sub(extent[axis]),
        _ => {}
    }
    (origin, extent)
}

/// Runs a round, and returns how many of its cases were valid.
fn round<T: Texel + Send + Sync>(rng: &mut Rng, streams: &[&Stream]) -> Result<u64> {
    let kinds = [(); 2].map(|()| match rng.usize(..KINDS + 10) {
        KINDS.. => [0, 0, 1, 4, 6, STRIDED, STRIDED, STRIDED, STRIDED][rng.usize(..9)],
        kind => kind,
    });
    // The fake moves strided elements one at a time, so it gets fewer.
    let most_bits = if kinds.contains(&STRIDED) && !on_gpu() { 19 } else { 22 };
    let mut wanted = draw_extent(rng, size_of::<T>(), most_bits);
    let kinds = kinds.map(|kind| match kind {
        5 | 8 if T::FORMAT.encoding.is_compressed() => 6,
        10 | 11 if wanted[0].max(wanted[1]) > 100 => 9,
        kind => kind,
    });
    wanted[Memory::<T>::axes(kinds[0]).min(Memory::<T>::axes(kinds[1]))..].fill(1);
    let mut a = Memory::<T>::new(rng, streams[0], kinds[0], wanted)?;
    let mut b = Memory::<T>::new(rng, streams[1], kinds[1], wanted)?;
    let mut valid_cases = 0;
    for _ in 0..ROUND {
        let stream = streams[rng.usize(..streams.len())];
        let (from, to) = if rng.bool() { (&mut a, &mut b) } else { (&mut b, &mut a) };
        let part = [0, 1, 2]
            .map(|axis| if rng.bool() { wanted[axis] } else { rng.usize(1..=wanted[axis]) });
        let part = [0, 1, 2].map(|axis| part[axis].min(from.extent[axis]).min(to.extent[axis]));
        let (origin, extent) = draw_box(rng, to, part);
        let action = rng.usize(..if matches!(to.kind, 0 | STRIDED) { 1 } else { 6 });
        let (outcome, packed) = match action {
            4 => {
                let word = [1, 2, 4, 16][rng.usize(..4)];
                let value = noise(rng, word).repeat(16)[..size_of::<T>()].to_vec();
                let packed =
                    to.holds(origin, extent).then(|| value.repeat(extent.iter().product()));
                (
                    to.act(
                        stream,
                        origin,
                        extent,
                        Action::Fill(bytemuck::pod_read_unaligned(&value)),
                    ),
                    packed,
                )
            }
            5 => {
                let start = draw_box(rng, to, part).0;
                let apart = (0..3).any(|axis| start[axis].abs_diff(origin[axis]) >= extent[axis]);
                let valid = to.holds(start, extent) && to.holds(origin, extent) && apart;
                let packed = valid.then(|| to.get(start, extent));
                (to.act(stream, start, extent, Action::Move(origin)), packed)
            }
            _ => {
                let (start, size) = draw_box(rng, from, part);
                let valid = from.holds(start, size) && to.holds(origin, extent) && size == extent;
                let packed = valid.then(|| from.get(start, size));
                let mut copy = |source: &dyn Source<Element = T>| {
                    to.act(stream, origin, extent, Action::CopyFrom(source))
                };
                (from.act(stream, start, size, Action::Read(&mut copy)), packed)
            }
        };
        match (outcome, packed) {
            (Ok(()), Some(packed)) => {
                valid_cases += 1;
                to.set(origin, extent, &packed);
            }
            (
                Err(Error::OutOfBounds { .. } | Error::Extents { .. } | Error::Overlap { .. }),
                None,
            ) => {}
            (outcome, packed) => panic!(
                "{outcome:?} for {extent:?} at {origin:?} in kinds {kinds:?}; valid: {}",
                packed.is_some()
            ),
        }
        // Left unchecked half the time, so that the next case meets work in flight.
        if rng.bool() {
            let (kind, format, whole) = (to.kind, T::FORMAT, to.extent);
            assert!(
                to.contents(stream)? == to.bytes,
                "action {action} on {extent:?} at {origin:?} in kind {kind} of {kinds:?}, {whole:?} of {format}"
            );
        }
    }
    assert!(
        a.contents(streams[1])? == a.bytes && b.contents(streams[0])? == b.bytes,
        "kinds {kinds:?}"
    );
    Ok(valid_cases)
}

type Round = fn(&mut Rng, &[&Stream]) -> Result<u64>;

const TYPES: [Round; 9] = [
    round::<u8>,
    round::<[i8; 2]>,
    round::<half::f16>,
    round::<f32>,
    round::<[u16; 4]>,
    round::<f64>,
    round::<Float4>,
    round::<Bc1>,
    round::<Bc7Srgb>,
];

fn run(rig: &Rig, first_seed: u64, cases: u64) {
    let (rounds, threads) = (cases.div_ceil(ROUND), if cases > 10_000 { 8 } else { 2 });
    let worker = |thread: u64| {
        let (other, mut valid) = (rig.context.stream().unwrap(), 0);
        let own = rig.context.stream().unwrap();
        for seed in (first_seed + thread..first_seed + rounds).step_by(threads) {
            let mut rng = Rng::with_seed(seed);
            let round = std::panic::AssertUnwindSafe(|| {
                TYPES[rng.usize(..TYPES.len())](&mut rng, &[&own, &other])
            });
            match std::panic::catch_unwind(round) {
                Ok(Ok(count)) => valid += count,
                failure => panic!("seed {seed}: {failure:?}"),
            }
        }
        valid
    };
    let valid: u64 = std::thread::scope(|scope| {
        let workers =
            Vec::from_iter((0..threads as u64).map(|thread| scope.spawn(move || worker(thread))));
        workers.into_iter().map(|worker| worker.join().unwrap()).sum()
    });
    println!("{} cases, of which {valid} were valid", rounds * ROUND);
    assert!(valid > cases / 3 && valid < rounds * ROUND);
}

#[test]
fn copies_and_fills_match_a_cpu_model() {
    let cases = setting("CUDA_TEX_TEST_CASES", if cfg!(miri) { 20 } else { 5000 });
    run(&Rig::new(), setting("CUDA_TEX_TEST_SEED", 0), cases);
}
