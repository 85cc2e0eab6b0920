//! The shape of a demangled C++ type: what is a pointer, a reference or an array of what.

/// One step from a type to the type that it is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    /// A pointer, or a reference, which is passed as one.
    Pointer,
    /// An array of this length, or of 0 if it states none.
    Array(usize),
    Function,
    Member,
    /// What follows is `const`.
    Const,
}

/// The steps of a type from the outside in, and the name that they lead to. For
/// `float const (*) [3]` they are a pointer, an array and `const`, and then `float`.
pub(super) fn parse(text: &str) -> (Vec<Step>, &str) {
    let mut steps = Vec::new();
    let name = read(text, &mut steps, 0);
    (steps, name)
}

/// Takes the steps off the end of `rest`, which is inside `depth` parentheses, and gives what is left.
fn read<'a>(mut rest: &'a str, steps: &mut Vec<Step>, depth: usize) -> &'a str {
    const MOST_DEPTH: usize = 16;
    // Suffixes are met last to first, but the first is the outermost.
    let mut suffixes = Vec::new();
    loop {
        rest = rest.trim_end();
        if let Some((before, group)) = split_group(rest) {
            if rest.ends_with(']') {
                suffixes.push(Step::Array(group.parse().unwrap_or(0)));
            } else if group.starts_with(['*', '&', '(']) && depth < MOST_DEPTH {
                read(group, steps, depth + 1);
                steps.extend(suffixes.drain(..).rev());
            } else {
                suffixes.push(Step::Function);
            }
            rest = before;
            continue;
        }
        steps.extend(suffixes.drain(..).rev());
        let qualifier =
            ["const", "volatile", "restrict", "noexcept"].into_iter().find_map(|word| {
                Some((word, rest.strip_suffix(word).filter(|it| it.ends_with([' ', '*', '&']))?))
            });
        if let Some((word, before)) = qualifier {
            steps.extend((word == "const").then_some(Step::Const));
            rest = before;
        } else if let Some(before) = rest.strip_suffix(['*', '&']) {
            steps.push(if before.ends_with("::") { Step::Member } else { Step::Pointer });
            // Both `&&` and a reference to a reference are one reference.
            rest = if rest.ends_with('&') { before.trim_end_matches(['&', ' ']) } else { before };
        } else {
            return rest;
        }
    }
}

/// What precedes the brackets or parentheses that `text` ends with, and what is in them.
fn split_group(text: &str) -> Option<(&str, &str)> {
    let (open, close) = [(b'(', b')'), (b'[', b']')]
        .into_iter()
        .find(|it| text.as_bytes().last() == Some(&it.1))?;
    let mut depth = 0;
    let start = text.bytes().rposition(|byte| {
        depth += i32::from(byte == close) - i32::from(byte == open);
        depth == 0
    })?;
    Some((&text[..start], &text[start + 1..text.len() - 1]))
}

#[cfg(test)]
mod tests {
    use super::Step::*;

    #[test]
    fn steps_go_from_the_outside_in() {
        let cases: [(&str, &[super::Step], &str); 8] = [
            ("Box<int*>", &[], "Box<int*>"),
            ("float const* restrict", &[Pointer, Const], "float"),
            ("my_const* const&&", &[Pointer, Const, Pointer], "my_const"),
            ("float const (*) [3][4]", &[Pointer, Array(3), Array(4), Const], "float"),
            ("int* (* const*) [2]", &[Pointer, Const, Pointer, Array(2), Pointer], "int"),
            ("void (*)(int (*) [2])", &[Pointer, Function], "void"),
            ("void (* (&) [2])(int)", &[Pointer, Array(2), Pointer, Function], "void"),
            ("int Pair::*", &[Member], "int Pair::"),
        ];
        for (text, steps, name) in cases {
            assert_eq!(super::parse(text), (steps.to_vec(), name), "{text}");
        }
    }
}
