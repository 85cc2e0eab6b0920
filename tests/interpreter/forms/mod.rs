//! Each form of each instruction, on random and edge operands, against a GPU.

mod form;
mod list;
mod operands;

use cuda_tex::fake::{Gpu, Settings};
use cuda_tex::{Array, Buffer, Grid, Mipmapped, Result, Sampler, Stream};

use crate::support::{Outcome, Rig, setting};
use form::{BLOCK, Form};
use operands::float_format;

/// What an H200 gives with seed 0, in one block. See [`record`].
const RECORDED: &[u8] = include_bytes!("h200.bin");
/// How many forms share a module.
const BATCH: usize = 50;

/// The result and the second predicate, for each thread.
type Results = Vec<[u64; 2]>;

fn hash(words: impl Iterator<Item = u64>) -> u64 {
    words.fold(0, |hash, word| fastrand::Rng::with_seed(hash ^ word).u64(..))
}

fn run(stream: &Stream, forms: &[Form], threads: usize, seed: u64) -> Result<Vec<Results>> {
    let texels = Vec::from_iter((0..8 * 5).map(|texel| (texel * texel) as f32));
    let mut array = Array::<f32, 2>::from_slice(stream, [8, 5], &texels)?;
    let (texture, mut surface) = (array.texture(Sampler::linear())?, array.surface()?);
    let mut levels = Mipmapped::<Array<f32, 2>>::zeroed(stream, [64, 32], 7)?;
    (0..7).try_for_each(|level| levels.level_mut(level)?.fill(stream, level as f32))?;
    let mipmap = levels.texture(Sampler::trilinear().normalized())?;

    let inputs = Vec::from_iter(forms.iter().flat_map(|form| operands::draw(form, threads, seed)));
    let mut outputs = Buffer::<[u64; 2]>::zeroed(stream, inputs.len())?;
    let (inputs, mut scratch) =
        (Buffer::from_slice(stream, &inputs)?, Buffer::<[u64; 2]>::zeroed(stream, threads)?);
    let kernel = stream.context().load_ptx(form::module(forms))?.kernel("forms")?;
    let args = (&inputs, &mut outputs, &mut scratch, &texture, &mipmap, &mut surface);
    // SAFETY: each thread uses its own elements of the buffers.
    unsafe { kernel.launch(stream, Grid::cover([threads], [BLOCK]), args) }?;
    let results = outputs.to_vec(stream)?;
    Ok(results.chunks(threads).map(<[_]>::to_vec).collect())
}

fn run_all(rig: &Rig, forms: &[Form], threads: usize, seed: u64) -> Result<Vec<Results>> {
    std::thread::scope(|scope| {
        let batches = Vec::from_iter(
            forms
                .chunks(BATCH)
                .map(|batch| scope.spawn(move || run(&rig.stream, batch, threads, seed))),
        );
        Ok(batches
            .into_iter()
            .map(|batch| batch.join().unwrap())
            .collect::<Result<Vec<_>>>()?
            .concat())
    })
}

/// A float's value, and that of its last place.
fn decode(bits: u64, (exponent_bits, fraction_bits): (u32, u32)) -> (f64, f64) {
    let (top, fraction) = ((1 << exponent_bits) - 1, bits & ((1 << fraction_bits) - 1));
    let exponent = (bits >> fraction_bits) as i32 & top;
    let place = f64::from(exponent.max(1) - top / 2 - fraction_bits as i32).exp2();
    let magnitude = match exponent {
        0 => fraction as f64 * place,
        _ if exponent < top => (fraction | 1 << fraction_bits) as f64 * place,
        _ => {
            if fraction == 0 {
                f64::INFINITY
            } else {
                f64::NAN
            }
        }
    };
    (if bits >> (exponent_bits + fraction_bits) & 1 == 0 { magnitude } else { -magnitude }, place)
}

impl Form {
    fn agrees(&self, ours: [u64; 2], theirs: [u64; 2]) -> bool {
        let (Some((places, error)), Some(format)) =
            (self.tolerance, self.type_of('o').and_then(float_format))
        else {
            return ours == theirs;
        };
        let [(ours, place), (theirs, _)] = [ours, theirs].map(|[bits, _]| decode(bits, format));
        ours == theirs
            || ours.is_nan() && theirs.is_nan()
            || (ours - theirs).abs() <= error.max(places * place)
    }
}

/// A hash of each exact form's results, and all the results of each approximate one.
fn record(forms: &[Form], results: &[Results]) -> Vec<Vec<u64>> {
    let one = |(form, results): (&Form, &Results)| match form.tolerance {
        None => vec![hash(results.as_flattened().iter().copied())],
        Some(_) => results.iter().map(|[result, _]| *result).collect(),
    };
    forms.iter().zip(results).map(one).collect()
}

#[test]
#[cfg_attr(miri, ignore = "too large")]
fn every_form_gives_what_a_gpu_gave() -> Outcome {
    let forms = form::all();
    let ours = record(&forms, &run_all(&Rig::fake(Settings::new()), &forms, BLOCK, 0)?);
    let mut recorded = RECORDED.as_chunks().0.iter().map(|word| u64::from_le_bytes(*word));
    assert_eq!(recorded.len(), ours.concat().len(), "the list has changed: record it again");
    let mut wrong = Vec::new();
    for (form, ours) in forms.iter().zip(ours) {
        if ours
            .into_iter()
            .zip(&mut recorded)
            .filter(|&(ours, theirs)| !form.agrees([ours, 0], [theirs, 0]))
            .count()
            > 0
        {
            wrong.push(&form.text);
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    Ok(())
}

/// `FORMS_SAVE=tests/interpreter/forms/h200.bin` records the GPU's results too.
#[test]
#[ignore = "needs a GPU"]
fn gpu_every_form_agrees_on_fresh_operands() -> Outcome {
    let (forms, gpu, fake) = (form::all(), Rig::gpu(), Rig::fake(Settings::new()));
    if let Some(path) = std::env::var_os("FORMS_SAVE") {
        let words = record(&forms, &run_all(&gpu, &forms, BLOCK, 0)?).concat();
        std::fs::write(path, Vec::from_iter(words.into_iter().flat_map(u64::to_le_bytes)))?;
    }
    let threads = (setting("CUDA_TEX_TEST_CASES", 2048) as usize).next_multiple_of(BLOCK);
    let seed = setting("CUDA_TEX_TEST_SEED", 1);
    let [ours, theirs] = [&fake, &gpu].map(|rig| run_all(rig, &forms, threads, seed));
    let mut wrong = 0;
    for ((form, ours), theirs) in forms.iter().zip(ours?).zip(theirs?) {
        let inputs = operands::draw(form, threads, seed);
        let differing =
            Vec::from_iter((0..threads).filter(|&at| !form.agrees(ours[at], theirs[at])));
        if !differing.is_empty() {
            wrong += 1;
            println!("{}: {} differ", form.text, differing.len());
        }
        for at in differing.into_iter().take(4) {
            println!(
                "    {:x?} gives {:x?}, but {:x?} on the GPU",
                inputs[at], ours[at], theirs[at]
            );
        }
    }
    println!("{} forms, {threads} cases each", forms.len());
    assert_eq!(wrong, 0);
    Ok(())
}

#[test]
#[cfg_attr(miri, ignore = "too large")]
fn a_form_with_other_modifiers_runs_or_gives_an_error() {
    let (forms, mut random) =
        (form::all(), fastrand::Rng::with_seed(setting("CUDA_TEX_TEST_SEED", 1)));
    let ends = |c: char| !c.is_alphanumeric();
    let dotted = forms
        .iter()
        .flat_map(|form| form.text.split('.').skip(1).filter_map(|it| it.split(ends).next()));
    let modifiers = Vec::from_iter(std::collections::BTreeSet::from_iter(dotted));
    let (cases, mut ran) = (setting("CUDA_TEX_TEST_CASES", 300), 0);
    for _ in 0..cases {
        let mut text = forms[random.usize(..forms.len())].text.clone();
        for _ in 0..random.usize(1..3) {
            let dots = Vec::from_iter(text.match_indices('.').map(|(at, _)| at + 1));
            let start = dots[random.usize(..dots.len())];
            let end = text[start..].find(ends).map_or(text.len(), |len| start + len);
            text.replace_range(start..end, modifiers[random.usize(..modifiers.len())]);
        }
        let (gpu, form) = (Gpu::new(), Form { text, tolerance: None });
        ran += u64::from(
            run(&gpu.context().unwrap().stream().unwrap(), std::slice::from_ref(&form), BLOCK, 0)
                .is_ok(),
        );
        assert!(
            gpu.violations().iter().all(|it| !it.message.contains("panicked")),
            "{}",
            form.text
        );
    }
    assert!(ran > cases / 20 && ran < cases, "{ran}");
}
