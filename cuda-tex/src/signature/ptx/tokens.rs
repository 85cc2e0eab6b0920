//! Splits PTX text into tokens, dropping comments and white space.

use super::PtxError;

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
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'%')
}

/// Whether a token could name a variable or a function.
pub(super) fn is_name(token: &str) -> bool {
    token.bytes().next().is_some_and(|first| is_name_byte(first) && !first.is_ascii_digit())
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
    pub fn new(text: &'a str) -> Self {
        let mut tokens = Self { text, current: "", end: 0 };
        tokens.next();
        tokens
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

    /// Takes a bracketed group, showing `visit` each token inside it.
    pub fn group(
        &mut self,
        open: &'static str,
        close: &'static str,
        mut visit: impl FnMut(&'a str),
    ) -> Result<(), PtxError> {
        self.expect(open)?;
        let mut depth = 1_usize;
        while depth > 0 {
            match self.next() {
                "" => return Err(self.error(close)),
                token if token == open => depth += 1,
                token if token == close => depth -= 1,
                token => visit(token),
            }
        }
        Ok(())
    }

    pub fn error(&self, expected: &'static str) -> PtxError {
        let before = &self.text[..self.end - self.current.len()];
        let found = match self.current {
            "" => "the end of the text".to_owned(),
            token => format!("{:?}", token.chars().take(40).collect::<String>()),
        };
        PtxError { line: 1 + before.matches('\n').count(), expected, found }
    }
}
