//! `printf`.

use fish_printf::{Arg, printf_c_locale};

use super::decimal;
use super::turn::Turn;
use crate::interpreter::op::extend;
use crate::report::Outcome;

/// How much one machine prints. Like a GPU's buffer, it drops the rest.
const MAX_PRINTED_BYTES: usize = 16 << 20;
/// The widest field, and the most digits.
const MAX_WIDTH: u64 = 4096;

/// A cursor over the arguments, each of which is aligned to its size.
struct Values {
    lane: usize,
    next: u64,
    count: u64,
}

impl Turn<'_, '_> {
    /// Gives the number of arguments, as a GPU does.
    pub fn printf(&mut self, lane: usize, format: u64, values: u64) -> Outcome<u64> {
        if format == 0 {
            return Ok(u64::MAX);
        }
        let (format, mut text) = (self.string(lane, format)?, String::new());
        let (mut rest, mut values) = (&*format, Values { lane, next: values, count: 0 });
        while let Some((before, after)) = rest.split_once('%') {
            text += before;
            let end = after.find(|c| !"-+ #0123456789.*hlLjzt".contains(c)).unwrap_or(after.len());
            let (options, mut chars) = (&after[..end], after[end..].chars());
            match chars.next() {
                Some('%') => text.push('%'),
                Some(letter) => text += &self.convert(options, letter, &mut values)?,
                None => {}
            }
            rest = chars.as_str();
        }
        text += rest;
        self.grid.steps += text.len() as u64 / 16;
        let printed = &mut self.grid.state.printed;
        if printed.len() + text.len() <= MAX_PRINTED_BYTES {
            print!("{text}");
            *printed += &text;
        }
        Ok(values.count)
    }

    fn next_value(&mut self, values: &mut Values, size: u64) -> Outcome<u64> {
        let address = values.next.wrapping_add(values.next.wrapping_neg() % size);
        (values.next, values.count) = (address.wrapping_add(size), values.count + 1);
        self.peek(values.lane, address, size as usize)
    }

    /// One conversion, with the `options` between its `%` and its letter.
    fn convert(&mut self, options: &str, letter: char, values: &mut Values) -> Outcome<String> {
        let (options, length) =
            options.split_at(options.find(char::is_alphabetic).unwrap_or(options.len()));
        let mut spec = String::from("%");
        for option in options.chars() {
            match option {
                '*' => spec += &(self.next_value(values, 4)? as i32).to_string(),
                _ => spec.push(option),
            }
        }
        let mut numbers =
            spec.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
        let too_wide =
            numbers.any(|digits| digits.parse().map_or(true, |number: u64| number > MAX_WIDTH));
        let bits = match length {
            "" => 32,
            "h" => 16,
            "hh" => 8,
            _ => 64,
        };
        let mut integer = |signed| {
            self.next_value(values, u64::from(bits / 8).max(4))
                .map(|word| extend(word, bits, signed))
        };
        let (letter, value) = match letter {
            'd' | 'i' => (letter, Arg::SInt(integer(true)? as i64, 64)),
            'u' | 'o' | 'x' | 'X' => (letter, Arg::UInt(integer(false)?)),
            'c' => ('s', Arg::String(char::from(self.next_value(values, 4)? as u8).into())),
            'p' => (
                's',
                Arg::String(match self.next_value(values, 8)? {
                    0 => "(nil)".into(),
                    address => format!("{address:#x}"),
                }),
            ),
            's' => {
                // The precision counts bytes, and the string need not end within them.
                let dot = spec.find('.').unwrap_or(spec.len());
                let most = spec
                    .split_off(dot)
                    .strip_prefix('.')
                    .map_or(u64::MAX, |it| it.parse().unwrap_or(0));
                (
                    's',
                    Arg::String(match self.next_value(values, 8)? {
                        0 => "(null)".into(),
                        address => self.string_of_at_most(values.lane, address, most)?,
                    }),
                )
            }
            'e' | 'E' | 'f' | 'F' | 'g' | 'G' | 'a' | 'A' => {
                let value = f64::from_bits(self.next_value(values, 8)?);
                if value.is_finite() && !matches!(letter, 'a' | 'A') && !too_wide {
                    return Ok(decimal::format(&spec[1..], letter, value));
                }
                (letter, Arg::Float(value))
            }
            _ => return Ok(format!("{spec}{length}{letter}")),
        };
        spec.push(letter);
        let mut text = String::new();
        let failed = too_wide || printf_c_locale(&mut text, spec.as_str(), &mut [value]).is_err();
        Ok(if failed { spec } else { text })
    }
}
