//! Finds the declarations of `texture<>` and `surface<>` references.
//!
//! A reference had no `__constant__` before it, and today's compilers need one. A macro cannot add
//! it, since a typedef drops it and since programs use both words for other things.

use std::collections::HashSet;

use super::tokens::{Token, lines, tokens};

/// For each text, where the names are that need `__constant__` before them.
pub(super) fn unmarked(texts: &[&[u8]]) -> Vec<Vec<usize>> {
    let texts: Vec<_> = texts.iter().map(|text| outer_statements(&tokens(text))).collect();
    let mut aliases = HashSet::new();
    // A file may use an alias from one that comes later.
    loop {
        let known = aliases.len();
        let mut search = |statement: &Vec<_>| declaration(statement, &mut aliases);
        let found = texts.iter().map(|text| text.iter().filter_map(&mut search).collect());
        let found = found.collect();
        if aliases.len() == known {
            return found;
        }
    }
}

/// The statements outside any function or class, each up to its `;` or `{`. A macro's definition
/// counts as such code, and its first statement starts with `define`.
fn outer_statements<'a>(tokens: &[Token<'a>]) -> Vec<Vec<Token<'a>>> {
    let (mut done, mut statement) = (Vec::new(), Vec::<Token<'_>>::new());
    // The braces that are open and are not a namespace's; and that count at each open `#if`.
    let (mut depth, mut branches) = (0_usize, Vec::new());
    for line in lines(tokens) {
        if line[0].starts_directive() {
            match line.get(1).map(|word| word.text) {
                Some(b"define") => done.extend(outer_statements(&line[1..])),
                Some(b"if" | b"ifdef" | b"ifndef") => branches.push(depth),
                Some(b"else" | b"elif") => depth = branches.last().copied().unwrap_or(depth),
                Some(b"endif") => _ = branches.pop(),
                _ => {}
            }
            continue;
        }
        for &token in line {
            match token.text {
                b"}" => depth = depth.saturating_sub(1),
                b"{" if depth > 0 => depth += 1,
                _ if depth > 0 => {}
                b"{" | b";" => {
                    let is_scope = statement.iter().any(|word| word.text == b"namespace")
                        || statement.last().is_some_and(|last| last.text[0] == b'"');
                    depth = usize::from(token.text == b"{" && !is_scope);
                    statement.push(token);
                    done.push(std::mem::take(&mut statement));
                }
                _ => statement.push(token),
            }
        }
    }
    done.push(statement);
    done
}

/// What follows the group that `tokens` starts with.
fn after_group<'t, 'a>(tokens: &'t [Token<'a>], open: &[u8], close: &[u8]) -> &'t [Token<'a>] {
    let mut depth = 0;
    let end = tokens.iter().position(|token| {
        depth += i32::from(token.text == open) - i32::from(token.text == close);
        depth == 0
    });
    end.map_or(&[], |end| &tokens[end + 1..])
}

/// Where the first name is, if `statement` declares references. One that names their type adds to
/// `aliases`.
fn declaration<'a>(statement: &[Token<'a>], aliases: &mut HashSet<&'a [u8]>) -> Option<usize> {
    let has = |word: &[u8]| statement.iter().any(|token| token.text == word);
    // The name that `#define` or `using` gives comes before the type.
    let (alias, mut rest) = match statement {
        [first, name, rest @ ..] if matches!(first.text, b"define" | b"using") => {
            (Some(name), rest)
        }
        _ => (None, statement),
    };
    // Only a type that is in no parentheses or template arguments is that of the declaration.
    loop {
        let next = rest.get(1).map(|token| token.text);
        rest = match rest.first()?.text {
            b"texture" | b"surface" if next == Some(b"<") => {
                rest = after_group(&rest[1..], b"<", b">");
                break;
            }
            word if aliases.contains(word) => {
                rest = match next {
                    Some(b"<") => after_group(&rest[1..], b"<", b">"),
                    Some(b"(") => after_group(&rest[1..], b"(", b")"),
                    _ => &rest[1..],
                };
                break;
            }
            b"(" => after_group(rest, b"(", b")"),
            b"<" => after_group(rest, b"<", b">"),
            _ => &rest[1..],
        };
    }
    let rest = &rest[usize::from(rest.first().is_some_and(|token| token.text == b"const"))..];
    let Some((name, after)) = rest.split_first().filter(|(name, _)| name.is_name()) else {
        let is_whole = rest.iter().all(|token| token.text == b";");
        aliases.extend(alias.filter(|_| is_whole).map(|alias| alias.text));
        return None;
    };
    if has(b"typedef") {
        aliases.insert(name.text);
        return None;
    }
    let is_function = after.first().is_some_and(|token| token.text == b"(")
        && (has(b"{") || after.get(1).is_some_and(|token| token.text == b")"));
    (!is_function && !has(b"__constant__") && !has(b"__device__")).then_some(name.at)
}

#[cfg(test)]
mod tests {
    /// `@` stands before each name that needs the mark.
    #[test]
    fn only_references_are_marked() {
        let marked = r#"
            texture<float, 2> @a, b; static const surface<void> @c; Late @early;
            namespace n { extern "C" { texture<V<4>, 1> @d(1, 2); } }
            typedef texture<float, 2> Image; typedef Image Late; using Line = texture<int>;
            #define PLANE texture<int, 2>
            #define DECLARE(T, name) texture<T> @name##_a; PLANE @name
            #define TEX(T) texture<T>
            TEX(float) @m;
            n::Image const @e[2]; Line @f; PLANE @g; __constant__ Image h;
            #if A
            void f(Image by_value, GLuint texture) {
            #else
            void f(texture<int> by_value) {
            #endif
                Image local; if (texture < surface) x = 1 > y;
            }
            struct S { Image member; typedef Image type; }; S::type other;
            Image get() { return a; } Image get(); Image& refer = a; Box<Image> box; GLuint texture;
            texture<float> @last;
        "#;
        let mut text = marked.replace('@', "");
        for at in super::unmarked(&[text.as_bytes()]).remove(0).into_iter().rev() {
            text.insert(at, '@');
        }
        assert_eq!(text, marked);
    }
}
