//! Parameter packs in a mangled name.
//!
//! The demangler applies a pattern such as `T*...` to just one type of the pack, and so writes
//! `double, int*` for `double*, int*`. Here it is given the pattern and the pack apart.

/// Stands for a pack, before its number and a `_`. No type of a user's has such a name.
const PLACEHOLDER: &str = "$pack";
/// A function with more is not read, which bounds the work.
const MOST_PACKS: usize = 8;
const MOST_TYPES: usize = 1 << 15;

/// The types of the parameters of `symbol`. `demangle` gives them as the demangler writes them.
pub(super) fn expand(
    symbol: &str,
    demangle: impl Fn(&str) -> Option<Vec<String>>,
) -> Option<Vec<String>> {
    let (mut patterns, mut packs, mut rest) = (String::new(), Vec::new(), symbol);
    // `Dp` starts an expansion. Pointers, references, arrays and qualifiers lead to the parameter,
    // which is `T_`, `T0_` and so on. A name in its place keeps the numbers of back-references.
    while let Some(at) = rest.find("Dp") {
        let pattern = rest[at + 2..]
            .trim_start_matches(|c: char| "PROKVrA_".contains(c) || c.is_ascii_digit());
        let number = pattern.strip_prefix('T').and_then(|it| it.split_once('_'));
        patterns += &rest[..rest.len() - pattern.len()];
        rest = pattern;
        if let Some((number, after)) =
            number.filter(|it| it.0.bytes().all(|byte| byte.is_ascii_digit()))
        {
            let name = format!("{PLACEHOLDER}{number}_");
            patterns += &format!("{}{name}", name.len());
            packs.push((name, number));
            rest = after;
        }
    }
    let as_written = demangle(symbol)?;
    if packs.is_empty() {
        return Some(as_written);
    }
    let mut types = demangle(&(patterns + rest)).filter(|_| packs.len() <= MOST_PACKS)?;
    for (name, number) in packs {
        // As one more parameter, the pack is written with no pattern.
        let pack = demangle(&format!("{symbol}T{number}_"))?;
        let pack =
            pack.get(as_written.len()..).filter(|it| it.len() * types.len() <= MOST_TYPES)?;
        let expand = |pattern: &String| match pattern.trim_end_matches("...").strip_prefix(&name) {
            Some(suffix) => pack.iter().map(|item| [item, suffix].concat()).collect(),
            None => vec![pattern.replace("...", "").replace(&name, &pack.join(", "))],
        };
        types = types.iter().flat_map(expand).collect();
    }
    Some(types)
}
