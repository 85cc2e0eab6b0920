//! C++ names as their authors wrote them.

use std::fmt;

use cpp_demangle::{DemangleOptions, Symbol};

/// Back-references let a short symbol stand for an exponentially long name, so demangling stops at
/// this many bytes for each byte of the symbol.
const MAX_GROWTH: usize = 64;

struct Bounded {
    text: String,
    limit: usize,
}

impl fmt::Write for Bounded {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        self.text.push_str(more);
        if self.text.len() > self.limit { Err(fmt::Error) } else { Ok(()) }
    }
}

/// Drops the `__nv_static_<length>_<file id>_` that relocatable code puts before a `static` name.
fn without_static_prefix(symbol: &str) -> Option<&str> {
    let (length, rest) = symbol.strip_prefix("__nv_static_")?.split_once('_')?;
    rest.get(length.parse::<usize>().ok()?..)?.strip_prefix('_')
}

/// The demangled symbol, without the scopes that have no name in the source.
fn demangle(symbol: &str, options: DemangleOptions) -> Option<String> {
    // Without this test a C name such as `f` would be read as the type `float`.
    if !symbol.starts_with("_Z") {
        return None;
    }
    let mut out = Bounded { text: String::new(), limit: symbol.len().saturating_mul(MAX_GROWTH) };
    Symbol::new(symbol).ok()?.structured_demangle(&mut out, &options.no_return_type()).ok()?;
    let text = out.text.replace("(anonymous namespace)::", "");
    Some(match text.split_once("::") {
        Some((scope, name)) if scope.starts_with("_INTERNAL_") => name.to_owned(),
        _ => text,
    })
}

/// The name that a kernel or global has in its source, such as `ns::scale<float>`.
pub fn source_name(symbol: &str) -> String {
    let symbol = without_static_prefix(symbol).unwrap_or(symbol);
    demangle(symbol, DemangleOptions::new().no_params()).unwrap_or_else(|| symbol.to_owned())
}

/// The source name with its parameter types, where the symbol has them: `blur(float*, int)`.
pub fn full_name(symbol: &str) -> String {
    let symbol = without_static_prefix(symbol).unwrap_or(symbol);
    demangle(symbol, DemangleOptions::new()).unwrap_or_else(|| symbol.to_owned())
}

/// Splits `text`, which ends in a list that `close` closes, into what precedes it and its items.
pub fn split_list(text: &str, close: char) -> Option<(&str, Vec<&str>)> {
    let inner = text.trim_end().strip_suffix(close)?;
    let (mut items, mut end, mut depth) = (Vec::new(), inner.len(), 0_usize);
    for (at, byte) in inner.bytes().enumerate().rev() {
        match (byte, depth) {
            (b',' | b'(' | b'<', 0) => {
                items.push(inner[at + 1..end].trim());
                end = at;
                if byte != b',' {
                    items.retain(|item| !item.is_empty());
                    items.reverse();
                    return Some((&inner[..at], items));
                }
            }
            (b')' | b'>', _) => depth += 1,
            (b'(' | b'<', _) => depth -= 1,
            _ => {}
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symbols_give_their_source_names() {
        for (symbol, name) in [
            ("f", "f"),
            ("_Z4blurPfi", "blur"),
            ("_ZN2ns5scaleIfEEvPT_", "ns::scale<float>"),
            ("_ZN4filt4tapsE", "filt::taps"),
            ("_ZL4taps", "taps"),
            ("_ZN12_GLOBAL__N_14fillEPi", "fill"),
            ("_ZN13_INTERNAL_abc4tapsE", "taps"),
            ("__nv_static_5__a_cu__Z4blurPfi", "blur"),
            ("_Zbroken", "_Zbroken"),
        ] {
            assert_eq!(source_name(symbol), name);
        }
    }
}
