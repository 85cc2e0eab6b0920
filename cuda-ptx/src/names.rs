//! C++ names as their authors wrote them.

use std::fmt;
use std::ops::Range;

use cpp_demangle::{DemangleNodeType, DemangleOptions, DemangleWrite, Symbol};

/// Back-references let a short symbol stand for an exponentially long name, so demangling stops at
/// this many bytes for each byte of the symbol.
const MAX_GROWTH: usize = 64;

#[derive(Default)]
struct Demangled {
    text: String,
    limit: usize,
    /// Where each unfinished node starts, if it is a template's parameter.
    open: Vec<Option<usize>>,
    /// Where the arguments are that stand for a template's parameters.
    arguments: Vec<Range<usize>>,
}

impl DemangleWrite for Demangled {
    fn write_string(&mut self, more: &str) -> fmt::Result {
        self.text.push_str(more);
        if self.text.len() > self.limit { Err(fmt::Error) } else { Ok(()) }
    }

    fn push_demangle_node(&mut self, node: DemangleNodeType) {
        self.open.push((node == DemangleNodeType::TemplateParam).then_some(self.text.len()));
    }

    fn pop_demangle_node(&mut self) {
        self.arguments.extend(self.open.pop().flatten().map(|start| start..self.text.len()));
    }
}

/// Drops the `__nv_static_<length>_<file id>_` that relocatable code puts before a `static` name.
fn without_static_prefix(symbol: &str) -> Option<&str> {
    let (length, rest) = symbol.strip_prefix("__nv_static_")?.split_once('_')?;
    rest.get(length.parse::<usize>().ok()?..)?.strip_prefix('_')
}

fn demangle(symbol: &str, options: DemangleOptions) -> Option<Demangled> {
    let symbol = without_static_prefix(symbol).unwrap_or(symbol);
    // Without this test a C name such as `f` would be read as the type `float`.
    if !symbol.starts_with("_Z") {
        return None;
    }
    let mut out =
        Demangled { limit: symbol.len().saturating_mul(MAX_GROWTH), ..Demangled::default() };
    Symbol::new(symbol).ok()?.structured_demangle(&mut out, &options.no_return_type()).ok()?;
    Some(out)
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

fn unmangled(symbol: &str) -> String {
    without_static_prefix(symbol).unwrap_or(symbol).to_owned()
}

/// The name that a kernel or global has in its source, such as `ns::scale<float>`.
pub fn source_name(symbol: &str) -> String {
    let name = demangle(symbol, DemangleOptions::new().no_params());
    name.map_or_else(|| unmangled(symbol), |name| as_spelled(&name.text))
}

/// The source name with its parameter types, where the symbol has them: `blur(float*, int)`.
pub fn full_name(symbol: &str) -> String {
    let name = source_name(symbol);
    parameter_types(symbol).map(|types| format!("{name}({})", types.join(", "))).unwrap_or(name)
}

/// Whether a source name is the compiler's own or that of one of NVIDIA's headers.
pub fn is_internal(name: &str) -> bool {
    const STARTS: [&str; 14] = [
        "$",
        ".",
        "__unnamed_",
        "__cuda",
        "__cccl",
        "__nv",
        "nv::",
        "nvcuda::",
        "cuda::",
        "cub::",
        "thrust::",
        "cooperative_groups::",
        "std::",
        "cuda_tex_",
    ];
    STARTS.iter().any(|start| name.starts_with(start))
}

/// The types of a function's parameters, where its symbol has them.
pub fn parameter_types(symbol: &str) -> Option<Vec<String>> {
    let Demangled { text, arguments, .. } = demangle(symbol, DemangleOptions::new())?;
    let (name, items) = split_list(&text, ')')?;
    let mut types: Vec<_> = items.into_iter().map(str::to_owned).collect();
    // The demangler writes `T*...` as `double, int*`: what follows the pack belongs to each of it.
    let mut packs: Vec<_> = arguments.into_iter().filter(|at| at.start > name.len()).collect();
    packs.retain(|at| matches!(text.as_bytes()[at.start - 1], b'(' | b' '));
    if !packs.is_empty() && symbol.contains("Dp") {
        types = expand_packs(&text, name.len() + 1, packs)?;
    }
    Some(types.iter().filter(|&name| name != "void").map(|name| as_spelled(name)).collect())
}

/// The items of the list that starts at `start`. One that starts with one of `arguments` is given
/// once for each type in that.
fn expand_packs(text: &str, mut start: usize, arguments: Vec<Range<usize>>) -> Option<Vec<String>> {
    let ends: std::collections::HashMap<_, _> =
        arguments.iter().map(|at| (at.start, at.end)).collect();
    let mut types = Vec::new();
    while start < text.len() {
        // An argument that is a pointer to an array or a function has the rest of the item inside it.
        let middle = ends.get(&start).copied().unwrap_or(start);
        let mut depth = 0;
        let end = middle
            + text[middle..].bytes().position(|byte| {
                depth +=
                    i32::from(matches!(byte, b'(' | b'<')) - i32::from(matches!(byte, b')' | b'>'));
                depth < 0 || (depth == 0 && byte == b',')
            })?;
        if ends.contains_key(&start) {
            let list = format!("({})", &text[start..middle]);
            let (_, pack) = split_list(&list, ')')?;
            let is_plain = |item: &&str| !item.ends_with([')', ']']);
            if pack.len() > 1 && !pack.iter().all(is_plain) {
                return None;
            }
            types.extend(pack.into_iter().map(|item| [item, &text[middle..end]].concat()));
        } else {
            types.push(text[start..end].to_owned());
        }
        start = end + ", ".len();
    }
    Some(types)
}

/// The types of the parameters of the function type that a probe has as its template argument.
pub fn probed_types(probe: &str) -> Option<Vec<String>> {
    let name = source_name(probe);
    let (_, types) = split_list(split_list(&name, '>')?.1.first()?, ')')?;
    Some(types.into_iter().filter(|&name| name != "void").map(str::to_owned).collect())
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
            ("_Z1kIJEEvDpPT_i", "k<>(int)"),
            ("_Z1kIJdiEEv3BoxIJDpT_EE", "k<double, int>(Box<double, int>)"),
        ] {
            assert_eq!(full_name(symbol), name);
        }
    }
}
