//! Compares the fake's answers with a GPU's, by the kind of fetch.

use std::collections::BTreeMap;

use cuda_sys::*;
use half::f16;

use super::case::{Case, Form, Setup};

/// What is promised of one kind of fetch.
#[derive(Clone, Copy)]
struct Promise {
    name: &'static str,
    /// The least share of fetches whose four results all match bit for bit.
    exact: f64,
    /// How far any other may be off, as a share of the texture's largest value.
    tolerance: f32,
}

const fn exact(name: &'static str) -> Promise {
    Promise { name, exact: 1.0, tolerance: 0.0 }
}

const POINT: Promise = exact("point");
const LINEAR: Promise = exact("linear");
const SRGB: Promise = exact("sRGB");
const LAYERS: Promise = exact("layers");
const GATHER: Promise = exact("gather");
const MIPMAP: Promise = Promise { name: "mipmap", exact: 0.999, tolerance: 1.0 / 1024.0 };
// The face coordinates come from an approximate division, so now and then a weight is one step off,
// or a point fetch lands on the next texel.
const CUBE_POINT: Promise = Promise { name: "cubemap, point", exact: 0.999, tolerance: 2.0 };
const CUBE_LINEAR: Promise =
    Promise { name: "cubemap, linear", exact: 0.999, tolerance: 1.0 / 32.0 };
// Only BC6H and BC7 prescribe how a decoder interpolates.
const BC_OLD: Promise = Promise { name: "BC1 to BC5", exact: 0.0, tolerance: 0.07 };
const BC_NEW: Promise = exact("BC6H and BC7");
const KINDS: usize = 10;

fn promise(setup: &Setup) -> Promise {
    let linear = setup.filter == CU_TR_FILTER_MODE_LINEAR.0;
    match setup.form() {
        _ if setup.is_compressed() && setup.format < CU_AD_FORMAT_BC6H_UF16.0 => BC_OLD,
        Form::Cube | Form::Cubes if linear => CUBE_LINEAR,
        Form::Cube | Form::Cubes => CUBE_POINT,
        _ if setup.levels > 0 => MIPMAP,
        _ if setup.is_compressed() => BC_NEW,
        Form::Gather => GATHER,
        Form::Lines | Form::Planes => LAYERS,
        _ if setup.flags & CU_TRSF_SRGB != 0 => SRGB,
        Form::Line | Form::Plane | Form::Volume if linear => LINEAR,
        _ => POINT,
    }
}

fn largest_value(Case { setup, texels, .. }: &Case) -> f32 {
    let values: Vec<f32> = match setup.format() {
        CU_AD_FORMAT_FLOAT => bytemuck::pod_collect_to_vec(texels),
        CU_AD_FORMAT_HALF => texels
            .as_chunks()
            .0
            .iter()
            .map(|bytes| f16::from_le_bytes(*bytes).to_f32_const())
            .collect(),
        CU_AD_FORMAT_BC6H_UF16 | CU_AD_FORMAT_BC6H_SF16 => return f16::MAX.to_f32_const(),
        _ => return 1.0,
    };
    values.iter().chain(&setup.border).fold(0.0, |largest, value| value.abs().max(largest))
}

struct Tally {
    promise: Promise,
    fetches: usize,
    misses: usize,
    worst: f32,
    example: String,
}

#[derive(Default)]
pub struct Score(BTreeMap<&'static str, Tally>);

impl Score {
    pub fn add(&mut self, gpu: &Case, fake: &Case) {
        let promise = promise(&gpu.setup);
        let tally = self.0.entry(promise.name).or_insert(Tally {
            promise,
            fetches: 0,
            misses: 0,
            worst: 0.0,
            example: String::new(),
        });
        let scale = largest_value(gpu);
        tally.fetches += gpu.probes.len();
        for (right, ours) in
            gpu.probes.iter().zip(&fake.probes).filter(|(a, b)| a.answer != b.answer)
        {
            tally.misses += 1;
            // Integers, infinities and NaNs have no distance; they count only as misses.
            let distance = |index: usize| {
                (f32::from_bits(right.answer[index]) / scale
                    - f32::from_bits(ours.answer[index]) / scale)
                    .abs()
            };
            let off = (0..4).map(distance).fold(0.0, f32::max);
            let off = if gpu.setup.flags & CU_TRSF_READ_AS_INTEGER == 0 { off } else { 0.0 };
            if off >= tally.worst {
                tally.worst = off;
                tally.example =
                    format!("{:?}\n{right:?}\nbut the fake gave {:?}", gpu.setup, ours.answer);
            }
        }
    }

    /// Prints the table, and fails if a promise is broken or, with `complete`, went untried.
    pub fn check(&self, complete: bool) {
        let mut broken = Vec::new();
        println!("{:16} {:>9} {:>9} {:>10}  worst", "", "fetches", "inexact", "exact");
        for (name, tally) in &self.0 {
            let share = 1.0 - tally.misses as f64 / tally.fetches as f64;
            println!(
                "{name:16} {:9} {:9} {:9.4}%  {:.1e}",
                tally.fetches,
                tally.misses,
                100.0 * share,
                tally.worst
            );
            if share < tally.promise.exact || tally.worst > tally.promise.tolerance {
                broken.push(format!("{name}: {}", tally.example));
            }
        }
        assert!(broken.is_empty(), "{}", broken.join("\n\n"));
        assert!(self.0.len() == KINDS || !complete, "some kind of fetch was not tried");
    }
}
