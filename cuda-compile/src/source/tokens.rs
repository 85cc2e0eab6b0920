//! C's preprocessing tokens, and the headers that they name.

use std::ops::Range;

/// A word, a number, a quoted literal or one mark. Comments are left out.
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub text: &'a [u8],
    pub at: usize,
    /// It is the first of a line that does not continue another.
    pub starts_line: bool,
}

impl Token<'_> {
    pub fn is_name(&self) -> bool {
        is_word(self.text[0]) && !self.text[0].is_ascii_digit()
    }

    pub fn starts_directive(&self) -> bool {
        self.starts_line && self.text == b"#"
    }
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

/// The length of `text` up to the end of the first `end` after `from`, or all of it.
fn through(text: &[u8], from: usize, end: &[u8]) -> usize {
    let found = text[from..].windows(end.len()).position(|window| window == end);
    found.map_or(text.len(), |at| from + at + end.len())
}

/// The length of `text` before the first `end`, or end of a line, that no backslash escapes.
fn until(text: &[u8], end: u8) -> usize {
    let mut at = 1;
    while at < text.len() && text[at] != end && text[at] != b'\n' {
        at += match &text[at..] {
            [b'\\', b'\r', b'\n', ..] => 3,
            [b'\\', b'\n', ..] => 2,
            [b'\\', _, ..] if end != b'\n' => 2,
            _ => 1,
        };
    }
    at
}

fn word_length(text: &[u8]) -> usize {
    // A number may have digit separators.
    let belongs = |&byte: &u8| is_word(byte) || (byte == b'\'' && text[0].is_ascii_digit());
    let length = text.iter().position(|byte| !belongs(byte)).unwrap_or(text.len());
    let (word, rest) = text.split_at(length);
    let is_raw = matches!(word, b"R" | b"LR" | b"uR" | b"UR" | b"u8R") && rest.starts_with(b"\"");
    match rest.iter().take(18).position(|&byte| byte == b'(').filter(|_| is_raw) {
        Some(open) => through(text, length + open, &[b")", &rest[1..open], b"\""].concat()),
        None => length,
    }
}

pub(super) fn tokens(text: &[u8]) -> Vec<Token<'_>> {
    let (mut tokens, mut at, mut starts_line) = (Vec::new(), 0, true);
    while at < text.len() {
        let rest = &text[at..];
        let (length, is_token) = match *rest {
            [b'\\', b'\n', ..] => (2, false),
            [b'\\', b'\r', b'\n', ..] => (3, false),
            [b'/', b'/', ..] => (until(rest, b'\n'), false),
            [b'/', b'*', ..] => (through(rest, 2, b"*/"), false),
            [quote @ (b'"' | b'\''), ..] => {
                let length = until(rest, quote);
                (length + usize::from(rest.get(length) == Some(&quote)), true)
            }
            [first, ..] if is_word(first) => (word_length(rest), true),
            _ => (1, !rest[0].is_ascii_whitespace()),
        };
        if is_token {
            tokens.push(Token { text: &rest[..length], at, starts_line });
        }
        starts_line = rest[0] == b'\n' || (starts_line && !is_token);
        at += length;
    }
    tokens
}

pub(super) fn lines<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = &'t [Token<'a>]> {
    tokens.chunk_by(|_, next| !next.starts_line)
}

/// A header that a text names, whether or not the compiler will take that branch.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Include<'a> {
    /// `None` if a macro spells it.
    pub name: Option<&'a str>,
    /// Where the name is, with its quotes or angle brackets.
    pub at: Range<usize>,
    pub quoted: bool,
    /// It is an `#include`, and not a `__has_include`, an `#include_next` or an `#embed`.
    pub plain: bool,
}

pub(crate) fn includes(text: &[u8]) -> Vec<Include<'_>> {
    let include = |window: &[Token<'_>]| {
        let [first, second, operand] = window else { return None };
        let names_a_header = match (first.text, second.text) {
            (b"#", b"include" | b"include_next" | b"import" | b"embed") => first.starts_line,
            (word, b"(") => asks_for_header(word),
            _ => false,
        };
        if !names_a_header {
            return None;
        }
        let (start, quoted) = (operand.at, operand.text[0] == b'"');
        let close = if quoted { b'"' } else { b'>' };
        let line = text[start + 1..].split(|&byte| byte == b'\n').next()?;
        let length = line.iter().position(|&byte| byte == close);
        let name = length
            .filter(|_| quoted || operand.text == b"<")
            .and_then(|length| str::from_utf8(&line[..length]).ok());
        let at = start..start + name.map_or(0, |name| name.len() + 2);
        Some(Include { name, at, quoted, plain: second.text == b"include" })
    };
    // The macro that wraps the question names a header only where it is used.
    let is_wrapper = |line: &[Token<'_>]| matches!(line, [_, define, name, ..] if define.text == b"define" && asks_for_header(name.text));
    let tokens = tokens(text);
    let directives = lines(&tokens).filter(|line| line[0].starts_directive() && !is_wrapper(line));
    directives.flat_map(|line| line.windows(3)).filter_map(include).collect()
}

/// Whether a word is `__has_include`, or a macro for it such as libcu++'s `_CCCL_HAS_INCLUDE`.
fn asks_for_header(word: &[u8]) -> bool {
    word.windows(11).any(|part| part.eq_ignore_ascii_case(b"has_include"))
}

/// Whether a text has these tokens in a row.
pub(super) fn has_words(text: &[u8], words: &[&str]) -> bool {
    let are_they =
        |row: &[Token<'_>]| row.iter().zip(words).all(|(it, word)| it.text == word.as_bytes());
    tokens(text).windows(words.len()).any(are_they)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn includes_are_found_however_they_are_laid_out() {
        let text = b"/* a */ # /* b */ include \\\r\n <a/b.h> // c\n\
            // #include \"no.h\" \\\n#include \"nor.h\"\n\
            #error don't\n#include\"c\\d.h\"\n\
            R\"x(\n#include \"raw.h\"\n)\")x\" 1'0 '\"' /*\n#include <no.h> */\n\
            #define MY_HAS_INCLUDE(x) __has_include(x)\n#if MY_HAS_INCLUDE(<e.h>)\n#include NAME\n";
        let names: Vec<_> = includes(text).into_iter().map(|include| include.name).collect();
        assert_eq!(names, [Some("a/b.h"), Some("c\\d.h"), Some("e.h"), None]);
    }

    #[test]
    fn text_may_end_anywhere() {
        let text = b"#include \"a\\\"\n/* b */ R\"(c)\" '\\\r\n' #include <d> \\\n// e\\";
        for length in 0..=text.len() {
            assert!(includes(&text[..length]).len() <= 1);
        }
    }
}
