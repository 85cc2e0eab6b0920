//! Floating-point arithmetic.

use super::{Decoded, Decoder, Type, malformed};
use crate::interpreter::float::{Arithmetic, Format, Round, double_bits};
use crate::interpreter::low_bits;
use crate::interpreter::op::Flow;

const NEAREST: Round = Round::NearestTiesToEven;

/// What is done to the operands and the result of any operation.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Finish {
    pub flushes: bool,
    pub saturates: bool,
    pub rectifies: bool,
}

impl Finish {
    #[inline]
    pub fn operand(self, format: Format, bits: u64) -> u64 {
        if self.flushes { format.flush(bits) } else { bits }
    }

    #[inline(always)]
    fn calculate(
        self,
        format: Format,
        operation: Arithmetic,
        round: Round,
        operands: [u64; 3],
    ) -> u64 {
        let result = format.calculate(operation, round, operands);
        let wide = || {
            Format::Double.calculate(
                operation,
                round,
                operands.map(|it| format.value(it).to_bits()),
            )
        };
        if self.flushes {
            format.flush_rounded(result, round, || f64::from_bits(wide()))
        } else {
            result
        }
    }

    #[inline]
    pub fn result(self, format: Format, bits: u64) -> u64 {
        match self.operand(format, bits) {
            bits if self.saturates => format.saturate(bits),
            bits if self.rectifies => format.rectify(bits),
            bits => bits,
        }
    }
}

impl Decoder<'_> {
    pub(super) fn finish(&mut self) -> Finish {
        let [flushes, saturates, rectifies] =
            ["ftz", "sat", "relu"].map(|it| self.modifiers.take(it));
        Finish { flushes, saturates, rectifies }
    }

    pub(super) fn float(&mut self, opcode: &str) -> Decoded {
        let of = self.modifiers.next_type()?;
        let (format, finish) = (of.float.ok_or_else(malformed)?, self.finish());
        let approximate = self.modifiers.one_of(&["approx", "full"]);
        let round = self.modifiers.rounding("").unwrap_or(NEAREST);
        let (sign, how) = (format.sign(), (of, format, finish));

        // With everything constant, the compiler reduces the commonest forms to one host instruction.
        macro_rules! exact {
            ($operation:ident, $operands:pat => $all:expr; $count:literal) => {{
                let operation = Arithmetic::$operation;
                let plain = round == NEAREST && finish == Finish::default() && of.elements == 1;
                match format {
                    Format::Single if plain => {
                        self.simple(Flow::Arithmetic, [of; $count], |$operands| {
                            Format::Single.calculate(Arithmetic::$operation, NEAREST, $all)
                        })
                    }
                    Format::Double if plain => {
                        self.simple(Flow::Arithmetic, [of; $count], |$operands| {
                            Format::Double.calculate(Arithmetic::$operation, NEAREST, $all)
                        })
                    }
                    _ => self.elementwise(how, move |$operands| {
                        finish.calculate(format, operation, round, $all)
                    }),
                }
            }};
        }
        match opcode {
            "add" => exact!(Add, [a, b] => [a, b, 0]; 2),
            "sub" => exact!(Sub, [a, b] => [a, b, 0]; 2),
            "mul" => exact!(Mul, [a, b] => [a, b, 0]; 2),
            "fma" | "mad" => exact!(Fma, [a, b, c] => [a, b, c]; 3),
            "sqrt" => exact!(Sqrt, [a] => [a, 0, 0]; 1),
            // It multiplies by the reciprocal, and takes one that is subnormal as zero.
            "div" if approximate == Some("approx") => self.elementwise(how, move |[a, b]| {
                let huge = format.value(b).abs() > 1.0 / f64::from(f32::MIN_POSITIVE);
                let (operation, b) =
                    if huge { (Arithmetic::Mul, b & sign) } else { (Arithmetic::Div, b) };
                finish.calculate(format, operation, round, [a, b, 0])
            }),
            "div" => exact!(Div, [a, b] => [a, b, 0]; 2),
            "rcp" if approximate.is_none() => {
                let one = format.round(1.0, NEAREST);
                self.elementwise(how, move |[a]| {
                    finish.calculate(format, Arithmetic::Div, round, [one, a, 0])
                })
            }
            "abs" | "neg" => {
                let (cleared, flipped) = if opcode == "abs" { (sign, 0) } else { (0, sign) };
                self.elementwise(how, move |[a]| match format.value(a).is_nan() {
                    true => format.pass_nan(a),
                    false => a & !cleared ^ flipped,
                })
            }
            "copysign" => self.elementwise(how, move |[a, b]| a & sign | b & !sign),
            "min" | "max" => self.extreme(how, opcode == "min"),
            "testp" => self.classify(of, format),
            _ => self.approximate(how, opcode),
        }
    }

    fn elementwise<const N: usize>(
        &mut self,
        (of, format, finish): (Type, Format, Finish),
        function: impl Fn([u64; N]) -> u64 + Send + Sync + 'static,
    ) -> Decoded {
        // Boxed, so that the code around it is compiled once for each count of operands.
        let function: Box<dyn Fn([u64; N]) -> u64 + Send + Sync> = Box::new(function);
        self.boxed_elementwise(of, format, finish, function)
    }

    fn boxed_elementwise<const N: usize>(
        &mut self,
        of: Type,
        format: Format,
        finish: Finish,
        function: Box<dyn Fn([u64; N]) -> u64 + Send + Sync>,
    ) -> Decoded {
        self.quarters += 1;
        self.simple(Flow::Arithmetic, [of; N], move |operands| {
            of.map(operands, |operands| {
                finish.result(format, function(operands.map(|it| finish.operand(format, it))))
            })
        })
    }

    /// The GPU is within a documented error of the true value, and this rounds the true value.
    fn approximate(
        &mut self,
        how @ (_, format, finish): (Type, Format, Finish),
        opcode: &str,
    ) -> Decoded {
        let function: fn(f64) -> f64 = match opcode {
            "rcp" => |x| 1.0 / x,
            "rsqrt" => |x| 1.0 / x.sqrt(),
            "sin" => libm::sin,
            "cos" => libm::cos,
            "tanh" => libm::tanh,
            "lg2" => libm::log2,
            _ => libm::exp2,
        };
        // The flushing forms for `f64` look at the upper word alone, and give only that.
        let kept =
            if format == Format::Double && finish.flushes { !low_bits(32) } else { u64::MAX };
        self.elementwise(how, move |[a]| match function(format.value(a & kept)) {
            value if value.is_nan() && kept != u64::MAX => !format.sign() & kept,
            value if format == Format::Double => double_bits(value, &[a]),
            value => format.round(value, NEAREST),
        } & kept)
    }

    fn extreme(&mut self, how @ (_, format, _): (Type, Format, Finish), least: bool) -> Decoded {
        let [keeps_nan, xors_signs, magnitudes] =
            ["NaN", "xorsign", "abs"].map(|it| self.modifiers.take(it));
        let sign = format.sign();
        let choose = move |operands @ [a, b]: [u64; 2]| {
            let signs = if xors_signs { (a ^ b) & sign } else { 0 };
            let [a, b] = operands.map(|it| if magnitudes { it & !sign } else { it });
            let [x, y] = [a, b].map(|it| format.value(it));
            match (x.is_nan(), y.is_nan()) {
                (false, false) => signs | if x.total_cmp(&y).is_lt() == least { a } else { b },
                (true, false) if !keeps_nan => signs | b,
                (false, true) if !keeps_nan => signs | a,
                _ if format == Format::Double => double_bits(f64::NAN, &[b, a]),
                _ => format.nan(),
            }
        };
        match self.operands.len() {
            4 => self.elementwise(how, move |[a, b, c]| choose([choose([a, b]), c])),
            _ => self.elementwise(how, choose),
        }
    }

    fn classify(&mut self, of: Type, format: Format) -> Decoded {
        let classes = ["finite", "infinite", "number", "notanumber", "normal", "subnormal"];
        let test: fn(f64, bool) -> bool = match self.modifiers.require(&classes)? {
            "finite" => |value, _| value.is_finite(),
            "infinite" => |value, _| value.is_infinite(),
            "number" => |value, _| !value.is_nan(),
            "notanumber" => |value, _| value.is_nan(),
            // PTX counts zero as normal.
            "normal" => |value, tiny| value == 0.0 || value.is_finite() && !tiny,
            _ => |value, tiny| tiny && value != 0.0,
        };
        self.simple(Flow::Arithmetic, [of], move |[a]| {
            test(format.value(a), format.is_tiny(a)).into()
        })
    }
}
