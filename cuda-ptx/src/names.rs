//! C++ names as their authors wrote them.

use std::fmt;

use cpp_demangle::{DemangleOptions, Symbol};

use super::{common_names, packs};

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

fn demangle(symbol: &str, with_params: bool) -> Option<String> {
    let symbol = without_static_prefix(symbol).unwrap_or(symbol);
    // A C name such as `f` would be read as the type `float`. A vtable has no name in the source.
    if !symbol.starts_with("_Z") || symbol.starts_with("_ZT") {
        return None;
    }
    let demangle = if cfg!(miri) { common_names::demangle } else { demangle_any };
    Some(as_spelled(&demangle(symbol, with_params, symbol.len().saturating_mul(MAX_GROWTH))?))
}

pub(super) fn demangle_any(symbol: &str, with_params: bool, limit: usize) -> Option<String> {
    let options = DemangleOptions::new().no_return_type();
    let options = if with_params { options } else { options.no_params() };
    let mut out = Bounded { text: String::new(), limit };
    Symbol::new(symbol).ok()?.structured_demangle(&mut out, &options).ok()?;
    Some(out.text)
}

/// Demangled text without what the source does not spell: unnamed scopes and ABI tags.
fn as_spelled(text: &str) -> String {
    let text = text.replace("(anonymous namespace)::", "");
    let mut pieces = text.split("[abi:");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    text.extend(pieces.map(|piece| piece.split_once(']').map_or(piece, |(_, rest)| rest)));
    match text.split_once("::") {
        Some((scope, name)) if scope.starts_with("_INTERNAL_") => name.to_owned(),
        _ => text,
    }
}

/// The name that a kernel or global has in its source, such as `ns::scale<float>`.
pub fn source_name(symbol: &str) -> String {
    let symbol = without_static_prefix(symbol).unwrap_or(symbol);
    demangle(symbol, false).unwrap_or_else(|| symbol.to_owned())
}

/// The source name with its parameter types, where the symbol has them: `blur(float*, int)`.
pub fn full_name(symbol: &str) -> String {
    let name = source_name(symbol);
    parameter_types(symbol).map(|types| format!("{name}({})", types.join(", "))).unwrap_or(name)
}

/// Whether a source name is the compiler's own or that of one of NVIDIA's headers.
pub fn is_internal(name: &str) -> bool {
    const STARTS: &str = "$ . _ZT __unnamed_ __cuda __cccl __nv __cr_ nv:: nvcuda:: cuda::std:: cub:: thrust:: \
        cooperative_groups:: std:: precalc_xorwow_ mrg32k3aM cuda_tex_";
    // Programs have a namespace `cuda` too, but none has a reserved name in it.
    STARTS.split(' ').any(|start| name.starts_with(start))
        || (name.starts_with("cuda::") && name.contains("::__"))
}

/// The types of a function's parameters, where its symbol has them.
pub fn parameter_types(symbol: &str) -> Option<Vec<String>> {
    packs::expand(symbol, |symbol| listed_types(&demangle(symbol, true)?))
}

fn listed_types(function: &str) -> Option<Vec<String>> {
    let (_, types) = split_list(function, ')')?;
    Some(types.into_iter().filter(|&name| name != "void").map(str::to_owned).collect())
}

/// The types of the parameters of the function type that a probe has as its template argument.
pub fn probed_types(probe: &str) -> Option<Vec<String>> {
    listed_types(split_list(&source_name(probe), '>')?.1.first()?)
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
            ("_ZN8__main__4rampB2v1B4cw51E5ArrayIfLi1E1CE", "__main__::ramp"),
            ("_ZTV5Shape", "_ZTV5Shape"),
            ("_Zbroken", "_Zbroken"),
        ] {
            assert_eq!(source_name(symbol), name);
        }
    }

    #[test]
    fn what_follows_a_pack_belongs_to_each_type_in_it() {
        for (symbol, name) in [
            ("_Z1kIJdiEEvDpPT_", "k<double, int>(double*, int*)"),
            ("_Z1kIJdPiEEvfDpT_", "k<double, int*>(float, double, int*)"),
            ("_Z1kIJdiEEvDpPKT_s", "k<double, int>(double const*, int const*, short)"),
            ("_Z1kIJN2ns1AEiEEvDpPT_DpRS2_", "k<ns::A, int>(ns::A*, int*, ns::A&, int&)"),
            ("_Z1kIJdEJisEEvDpPT_DpRT0_", "k<double, int, short>(double*, int&, short&)"),
            ("_Z1kIJEEvDpPT_i", "k<>(int)"),
            ("_Z1kIJdiEEv3BoxIJDpT_EE", "k<double, int>(Box<double, int>)"),
        ] {
            assert_eq!(full_name(symbol), name);
        }
    }
}
