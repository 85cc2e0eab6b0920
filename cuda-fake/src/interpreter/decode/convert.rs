//! `cvt`.

use super::float::Finish;
use super::{Decoded, Decoder, Type, malformed};
use crate::interpreter::float::{Format, Round, round_to_integer};
use crate::interpreter::low_bits;
use crate::interpreter::op::Flow::{Arithmetic, Bitwise};

/// How many fewer bits `tf32` has than `f32`.
const TF32_DROPPED: u32 = 13;

impl Decoder<'_> {
    pub(super) fn convert(&mut self) -> Decoded {
        if self.modifiers.take("pack") {
            return self.pack();
        }
        let (to_integer, round) = (self.modifiers.rounding("i"), self.modifiers.rounding(""));
        let round = round.unwrap_or(Round::NearestTiesToEven);
        let (finish, finite) = (self.finish(), self.modifiers.take("satfinite"));
        if self.modifiers.take("tf32") {
            self.modifiers.require(&["f32"])?;
            return self.simple(Arithmetic, [Type::F32], move |[a]| {
                finish.result(Format::Single, to_tf32(a & low_bits(32), round, finite))
            });
        }
        let (to, from) = (self.modifiers.next_type()?, self.modifiers.next_type()?);
        // Only `f32` is ever flushed.
        let finish_for =
            move |format| Finish { flushes: finish.flushes && format == Format::Single, ..finish };
        match (to.float, from.float) {
            (None, None) if finish.saturates => {
                self.simple(Arithmetic, [from], move |[a]| to.clamp(from.value(a)))
            }
            (None, None) => self.simple(Bitwise, [from], move |[a]| to.extend(from.extend(a))),
            (Some(format), None) => self.simple(Arithmetic, [from], move |[a]| {
                finish.result(format, format.round_integer(from.value(a), round))
            }),
            (None, Some(format)) => {
                let round = to_integer.ok_or_else(malformed)?;
                let wide = format == Format::Double || to.bits == 64;
                let for_nan = if wide { to.extend(1 << (to.bits - 1)) } else { 0 };
                self.simple(Arithmetic, [from], move |[a]| {
                    match round_to_integer(
                        format.value(finish_for(format).operand(format, a)),
                        round,
                    ) {
                        value if value.is_nan() => for_nan,
                        value if to.signed => to.clamp((value as i64).into()),
                        value => to.clamp((value as u64).into()),
                    }
                })
            }
            (Some(result), Some(format)) => {
                let convert = move |bits: u64| {
                    let mut bits = bits & low_bits(format.bits());
                    // The way to `f16` has no flush.
                    if finish_for(format).flushes && result != Format::Half {
                        bits = format.flush(bits);
                    }
                    let mut value = format.value(bits);
                    if value.is_nan() {
                        let (bits, format) = match finish.flushes && format != Format::Double {
                            true => (Format::Single.nan(), Format::Single),
                            false => (bits, format),
                        };
                        return finish.result(result, convert_nan(bits, format, result));
                    }
                    if let Some(round) = to_integer {
                        value = round_to_integer(value, round);
                    }
                    if finite {
                        value = value.clamp(-result.largest(), result.largest());
                    }
                    let (finish, rounded) = (finish_for(result), result.round(value, round));
                    finish.result(
                        result,
                        if finish.flushes {
                            result.flush_rounded(rounded, round, || value)
                        } else {
                            rounded
                        },
                    )
                };
                let both = move |high, low| convert(high) << to.bits | convert(low);
                match (to.elements, from.elements) {
                    (1, 1) => self.simple(Arithmetic, [from], move |[a]| convert(a)),
                    (2, 1) => self.simple(Arithmetic, [from; 2], move |[a, b]| both(a, b)),
                    (2, 2) => self.simple(Arithmetic, [from], move |[a]| both(a >> from.bits, a)),
                    _ => Err(malformed()),
                }
            }
        }
    }

    /// Clamps two integers, and shifts them into a third.
    fn pack(&mut self) -> Decoded {
        let narrow = self.modifiers.find(|name| match name.split_at_checked(1)? {
            (letter @ ("u" | "s"), bits @ ("2" | "4" | "8" | "16")) => {
                Some(Type { signed: letter == "s", ..Type::unsigned(bits.parse().ok()?) })
            }
            _ => None,
        });
        let (to, from) = (narrow.ok_or_else(malformed)?, self.modifiers.next_type()?);
        self.modifiers.ignore(|name| matches!(name, "sat" | "b32"));
        let append =
            move |high: u64, low| high << to.bits | to.clamp(from.value(low)) & low_bits(to.bits);
        match to.bits {
            16 => self.simple(Arithmetic, [from; 2], move |[a, b]| append(append(0, a), b)),
            _ => self.simple(Arithmetic, [from; 3], move |[a, b, c]| append(append(c, a), b)),
        }
    }
}

/// A NaN keeps its sign and the top of its payload only on the way to or from `f64`, or from `bf16` to `f32`.
fn convert_nan(bits: u64, from: Format, to: Format) -> u64 {
    if (from, to) == (Format::BFloat, Format::Single) {
        return bits << 16;
    }
    if from != Format::Double && to != Format::Double {
        return to.nan();
    }
    if from == to {
        return to.pass_nan(bits);
    }
    let payload = bits << (64 - from.fraction_bits()) >> (64 - to.fraction_bits());
    let quiet_nan = (to.sign() - 1) & !low_bits(to.fraction_bits() - 1);
    quiet_nan | payload | if bits & from.sign() == 0 { 0 } else { to.sign() }
}

fn to_tf32(bits: u64, round: Round, finite: bool) -> u64 {
    let (dropped, format) = (low_bits(TF32_DROPPED), Format::Single);
    let is_nan = format.value(bits).is_nan();
    let nudge = match round {
        // This one is done with integers, which leaves a NaN's payload.
        Round::NearestTiesToAway if is_nan => 0,
        _ if is_nan => return format.nan() & !dropped,
        Round::NearestTiesToAway => dropped / 2 + 1,
        Round::NearestTiesToEven => dropped / 2 + (bits >> TF32_DROPPED & 1),
        _ => 0,
    };
    let rounded = (bits + nudge) & !dropped;
    if finite && !format.value(rounded).is_finite() { rounded - (dropped + 1) } else { rounded }
}
