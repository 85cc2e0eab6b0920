//! Holds the fake's texture unit to a GPU's, and records the vectors that do so in CI.

mod ask;
mod case;
mod draw;
mod precision;
mod score;

use std::{env, fs};

use ask::Asker;
use score::Score;

use crate::rig::Rig;

fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |value| value.parse().expect(name))
}

#[test]
fn recorded_fetches_match() {
    let (fake, mut score) = (Asker::new(Rig::fake()), Score::default());
    let cases = if cfg!(miri) { 8 } else { usize::MAX };
    for recorded in case::decode(include_bytes!("h100.bin")).take(cases) {
        score.add(&recorded, &fake.ask(&recorded));
    }
    score.check(!cfg!(miri));
}

/// Also the recorder: `VECTORS_SAVE` names a file for the GPU's answers.
#[test]
#[ignore = "needs a GPU"]
fn gpu_fresh_fetches_match() {
    let seed = setting("VECTORS_SEED", fastrand::u64(..));
    let (texels, probes) =
        (setting("VECTORS_TEXELS", 4000) as u32, setting("VECTORS_PROBES", 128) as usize);
    println!("VECTORS_SEED={seed}");
    let mut random = fastrand::Rng::with_seed(seed);
    let (gpu, fake) = (Asker::new(Rig::real()), Asker::new(Rig::fake()));
    let cases = 0..setting("VECTORS_CASES", 3000);
    let recorded: Vec<_> =
        cases.map(|_| gpu.ask(&draw::case(&mut random, texels, probes))).collect();
    if let Some(path) = env::var_os("VECTORS_SAVE") {
        fs::write(path, case::encode(&recorded)).unwrap();
    }

    let mut score = Score::default();
    recorded.iter().for_each(|case| score.add(case, &fake.ask(case)));
    score.check(true);
}
