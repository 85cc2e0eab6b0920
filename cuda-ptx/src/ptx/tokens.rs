//! Splits PTX text into tokens, dropping comments and white space.

use super::{PtxError, line_at};

/// A cursor over PTX text. A token is a name, a number, a directive (`.u32`), a quoted string or
/// one other character; the empty token is the end of the text.
#[derive(Clone)]
pub(super) struct Tokens<'a> {
    text: &'a str,
    current: &'a str,
    /// Where `current` ends.
    end: usize,
}

fn is_name_byte(byte: u8) -> bool {
    static NAMES: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0_u8);
        while byte < 128 {
            table[byte as usize] =
                byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'%');
            byte += 1;
        }
        table
    };
    NAMES[usize::from(byte)]
}

/// Whether a token could name a variable or a function.
pub(super) fn is_name(token: &str) -> bool {
    token.bytes().next().is_some_and(|first| is_name_byte(first) && !first.is_ascii_digit())
}

/// Whether a name is an instruction, given what follows it. A variable's only suffix is one letter,
/// for a lane of a vector.
fn is_opcode(after: &[u8]) -> bool {
    matches!(after, [b'.', _, second, ..] if is_name_byte(*second))
}

/// The value of an integer literal in any of PTX's bases.
pub(super) fn integer(token: &str) -> Option<u64> {
    let token = token.strip_suffix('U').unwrap_or(token);
    match token.as_bytes() {
        [b'0', b'x' | b'X', ..] => u64::from_str_radix(&token[2..], 16).ok(),
        [b'0', b'b' | b'B', ..] => u64::from_str_radix(&token[2..], 2).ok(),
        [b'0', _, ..] => u64::from_str_radix(&token[1..], 8).ok(),
        _ => token.parse().ok(),
    }
}

/// The length of the run at the start of `bytes` in which each byte after the first passes `test`,
/// which also sees the byte before.
fn run(bytes: &[u8], test: impl Fn(u8, u8) -> bool) -> usize {
    1 + bytes.windows(2).take_while(|pair| test(pair[0], pair[1])).count()
}

impl<'a> Tokens<'a> {
    /// A cursor at the first token from `offset` on.
    pub fn new(text: &'a str, offset: usize) -> Self {
        let end = if text.is_char_boundary(offset) { offset } else { text.len() };
        let mut tokens = Self { text, current: "", end };
        tokens.next();
        tokens
    }

    /// Where the next token begins.
    pub fn offset(&self) -> usize {
        self.end - self.current.len()
    }

    pub fn peek(&self) -> &'a str {
        self.current
    }

    pub fn next(&mut self) -> &'a str {
        self.skip_blanks();
        let rest = &self.text[self.end..];
        let bytes = rest.as_bytes();
        let length = match bytes {
            [] => 0,
            [b'"', ..] => rest[1..].find(['"', '\n']).map_or(rest.len(), |end| end + 2),
            [b'0', b'x' | b'X' | b'f' | b'F' | b'd' | b'D', ..] => {
                run(bytes, |_, b| is_name_byte(b))
            }
            [b'0'..=b'9', ..] => run(bytes, |before, byte| {
                is_name_byte(byte)
                    || byte == b'.'
                    || matches!((before, byte), (b'e' | b'E', b'+' | b'-'))
            }),
            [first, ..] if *first == b'.' || is_name_byte(*first) => {
                run(bytes, |_, b| is_name_byte(b))
            }
            _ => rest.chars().next().map_or(0, char::len_utf8),
        };
        self.end += length;
        std::mem::replace(&mut self.current, &rest[..length])
    }

    fn skip_blanks(&mut self) {
        loop {
            let rest = &self.text[self.end..];
            self.end += match rest.as_bytes() {
                [b' ' | b'\t'..=b'\r', ..] => 1,
                // `#` starts a line marker left by the C preprocessor.
                [b'/', b'/', ..] | [b'#', ..] => rest.find('\n').unwrap_or(rest.len()),
                [b'/', b'*', ..] => rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
                _ => return,
            };
        }
    }

    /// Takes the next token if it is `token`.
    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.current == token;
        if found {
            self.next();
        }
        found
    }

    pub fn expect(&mut self, token: &'static str) -> Result<(), PtxError> {
        if self.eat(token) { Ok(()) } else { Err(self.error(token)) }
    }

    /// Takes the next token, which `read` must understand.
    pub fn parse<T>(
        &mut self,
        expected: &'static str,
        read: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<T, PtxError> {
        let value = read(self.current).ok_or_else(|| self.error(expected))?;
        self.next();
        Ok(value)
    }

    pub fn name(&mut self) -> Result<&'a str, PtxError> {
        self.parse("a name", |token| is_name(token).then_some(token))
    }

    pub fn number<T: TryFrom<u64>>(&mut self) -> Result<T, PtxError> {
        self.parse("a number", |token| integer(token)?.try_into().ok())
    }

    /// Takes the next token if it is a directive, with its qualifiers, as in `.shared::cta`.
    pub fn directive(&mut self) -> Option<&'a str> {
        if !self.current.starts_with('.') {
            return None;
        }
        let start = self.offset();
        while let [b':', b':', rest @ ..] = &self.text.as_bytes()[self.end..] {
            self.end += 2 + rest.iter().take_while(|&&byte| is_name_byte(byte)).count();
        }
        self.current = &self.text[start..self.end];
        Some(self.next())
    }

    /// Takes a directive's list of numbers and strings.
    pub fn skip_literals(&mut self) {
        while self.current.starts_with(['"', ',']) || integer(self.current).is_some() {
            self.next();
        }
    }

    /// Takes a bracketed group, showing `visit` each name in it that is neither a register nor the
    /// start of an instruction such as `ld.const`.
    ///
    /// Most of a module is its functions' bodies, so this looks at bytes, and makes few tokens.
    pub fn group(
        &mut self,
        open: &'static str,
        close: &'static str,
        mut visit: impl FnMut(&'a str),
    ) -> Result<(), PtxError> {
        if self.current != open {
            return Err(self.error(open));
        }
        let (bytes, mut depth) = (self.text.as_bytes(), 1_usize);
        let brackets = [open.as_bytes()[0], close.as_bytes()[0]];
        let starts = |pair: &[u8]| {
            let (before, byte) = (pair[0], pair[1]);
            let inside = is_name_byte(before) | (before == b'.');
            let name = is_name_byte(byte) & !inside & (byte != b'%') & !byte.is_ascii_digit();
            name | brackets.contains(&byte) | matches!(byte, b'/' | b'#' | b'"')
        };
        while depth > 0 {
            let rest = &bytes[self.end - 1..];
            self.end += rest.windows(2).position(starts).unwrap_or(rest.len() - 1);
            self.next();
            match self.current {
                "" => return Err(self.error(close)),
                token if token == open => depth += 1,
                token if token == close => depth -= 1,
                token
                    if is_name(token)
                        && !token.starts_with('%')
                        && !is_opcode(&bytes[self.end..]) =>
                {
                    visit(token)
                }
                _ => {}
            }
        }
        self.next();
        Ok(())
    }

    pub fn error(&self, expected: &'static str) -> PtxError {
        let found = match self.current {
            "" => "the end of the text".to_owned(),
            token => format!("{:?}", token.chars().take(40).collect::<String>()),
        };
        PtxError { line: line_at(self.text, self.offset()), expected, found }
    }
}
