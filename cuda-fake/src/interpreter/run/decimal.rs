//! `%e`, `%f` and `%g`. `fish_printf` rounds these with `powi`, to which Miri adds a random error.

/// A finite `value`, with the flags, width and precision in `options`.
pub fn format(options: &str, letter: char, value: f64) -> String {
    let (flags, sizes) =
        options.split_at(options.find(|c| !"-+ #0".contains(c)).unwrap_or(options.len()));
    let (width, precision) = sizes.split_once('.').unwrap_or((sizes, "6"));
    // A negative precision, from a `*`, counts as none.
    let precision = if precision.starts_with('-') { 6 } else { precision.parse().unwrap_or(0) };
    let mut digits =
        digits(letter.to_ascii_lowercase(), precision, flags.contains('#'), value.abs());
    if letter.is_ascii_uppercase() {
        digits.make_ascii_uppercase();
    }
    let sign = match value.is_sign_negative() {
        true => "-",
        false => ["+", " "].into_iter().find(|sign| flags.contains(sign)).unwrap_or(""),
    };
    let gap = width.parse().unwrap_or(0_usize).saturating_sub(sign.len() + digits.len());
    match (flags.contains('-'), flags.contains('0')) {
        (true, _) => [sign, &digits, &" ".repeat(gap)].concat(),
        (_, true) => [sign, &"0".repeat(gap), &digits].concat(),
        _ => [&" ".repeat(gap), sign, &digits].concat(),
    }
}

fn digits(letter: char, precision: usize, keeps_point: bool, value: f64) -> String {
    let places = if letter == 'g' { precision.max(1) - 1 } else { precision };
    let scientific = format!("{value:.places$e}");
    let (mantissa, exponent) = scientific.split_once('e').expect("that form has an exponent");
    let exponent: isize = exponent.parse().expect("it is a number");
    let (mut number, suffix) = match letter {
        'f' => (format!("{value:.places$}"), String::new()),
        'g' if (-4..=places as isize).contains(&exponent) => {
            (format!("{value:.*}", (places as isize - exponent) as usize), String::new())
        }
        _ => (mantissa.to_owned(), format!("e{exponent:+03}")),
    };
    match (keeps_point, number.contains('.')) {
        (true, false) => number.push('.'),
        (false, true) if letter == 'g' => {
            number.truncate(number.trim_end_matches('0').trim_end_matches('.').len());
        }
        _ => {}
    }
    number + &suffix
}

#[cfg(all(test, not(miri)))]
mod tests {
    use fish_printf::{Arg, printf_c_locale};

    #[test]
    fn it_agrees_with_the_library() {
        let values = [
            0.0, -0.0, 0.5, 1.5, 2.5, -2.675, 0.125, 100.0, 9.9996, 1e-4, 1e-5, 123456.5, 1e22,
            5e-324,
        ];
        for options in ["", ".0", ".", ".2", "#", "#.0", "12.3", "-12.3", "+012.1", " 9", ".20"] {
            for (letter, value) in "eEfFgG".chars().flat_map(|it| values.map(|value| (it, value))) {
                let (spec, mut text) = (format!("%{options}{letter}"), String::new());
                printf_c_locale(&mut text, spec.as_str(), &mut [Arg::Float(value)]).unwrap();
                assert_eq!(super::format(options, letter, value), text, "{spec} of {value}");
            }
        }
    }
}
