//! The shape of a demangled C++ type: what is a pointer, a reference or an array of what.

/// One step from a type to the type that it is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    /// A pointer, or a reference, which is passed as one.
    Pointer,
    Array,
    Function,
    Member,
    /// What follows is `const`.
    Const,
}

/// The steps of a type from the outside in, and the name that they lead to. For
/// `float const (*) [3]` they are a pointer, an array and `const`, and then `float`.
pub(super) fn parse(text: &str) -> (Vec<Step>, &str) {
    let (mut steps, mut rest) = (Vec::new(), text);
    // What was in parentheses binds first, and is read before the steps that follow it.
    let mut groups = Vec::new();
    let mut name = None;
    loop {
        let mut own = Vec::new();
        let inner = read_level(&mut rest, &mut own);
        name.get_or_insert(rest);
        groups.push(own);
        let Some(inner) = inner else { break };
        rest = inner;
    }
    groups.into_iter().rev().for_each(|own| steps.extend(own));
    (steps, name.unwrap_or(text))
}

/// Takes the steps off the end of `rest`, and gives what it had in parentheses.
fn read_level<'a>(rest: &mut &'a str, steps: &mut Vec<Step>) -> Option<&'a str> {
    let (mut inner, mut suffixes) = (None, Vec::new());
    // Suffixes are met last to first, but the first is the outermost.
    loop {
        *rest = rest.trim_end();
        let word = ["const", "volatile", "restrict", "noexcept"].into_iter().find_map(|word| {
            Some((
                word,
                rest.strip_suffix(word).filter(|it| it.ends_with([' ', '*', '&', ')', ']']))?,
            ))
        });
        if let Some((word, before)) = word {
            steps.extend(suffixes.drain(..).rev());
            steps.extend((word == "const").then_some(Step::Const));
            *rest = before;
        } else if let Some((before, group)) = split_group(rest) {
            match rest.ends_with(']') {
                true => suffixes.push(Step::Array),
                false if inner.is_none() && group.starts_with(['*', '&', '(']) => {
                    inner = Some(group)
                }
                false => suffixes.push(Step::Function),
            }
            *rest = before;
        } else {
            steps.extend(suffixes.drain(..).rev());
            let Some(before) = rest.strip_suffix(['*', '&']) else { return inner };
            steps.push(if before.ends_with("::") { Step::Member } else { Step::Pointer });
            // Both `&&` and a reference to a reference are one reference.
            *rest = if rest.ends_with('&') { before.trim_end_matches(['&', ' ']) } else { before };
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
            ("float const (*) [3][4]", &[Pointer, Array, Array, Const], "float"),
            ("int* (* const*) [2]", &[Pointer, Const, Pointer, Array, Pointer], "int"),
            ("void (*)(int (*) [2])", &[Pointer, Function], "void"),
            ("void (* (&) [2])(int)", &[Pointer, Array, Pointer, Function], "void"),
            ("int Pair::*", &[Member], "int Pair::"),
        ];
        for (text, steps, name) in cases {
            assert_eq!(super::parse(text), (steps.to_vec(), name), "{text}");
        }
    }
}
