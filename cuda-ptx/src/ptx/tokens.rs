//! Splits PTX text into tokens, dropping comments and white space.

use std::rc::Rc;

use memchr::{memchr, memchr2, memchr3};

use super::{PtxError, line_at};

/// A cursor over PTX text. A token is a name, a number, a directive (`.u32`), a quoted string or
/// one other character; the empty token is the end of the text.
#[derive(Clone)]
pub(super) struct Tokens<'a> {
    /// The text from `current` on.
    text: &'a str,
    current: &'a str,
    /// Where `current` ends in `text`.
    end: usize,
    /// How many bytes come before `text`.
    before: usize,
    /// Only an error reads this. Miri walks every live token to copy a reference to all the text,
    /// so that is kept behind a pointer.
    #[allow(clippy::redundant_allocation, reason = "the pointer is its purpose")]
    whole: Rc<&'a str>,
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
    NAMES[byte as usize]
}

/// Whether a token could name a variable or a function.
pub(super) fn is_name(token: &str) -> bool {
    matches!(token.as_bytes(), [first, ..] if is_name_byte(*first) && !first.is_ascii_digit())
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

/// The length of the comment at the start of `text`, if one is there.
fn comment_length(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let length = match bytes {
        // `#` starts a line marker left by the C preprocessor.
        [b'/', b'/', ..] | [b'#', ..] => memchr(b'\n', bytes),
        [b'/', b'*', ..] => text[2..].find("*/").map(|end| end + 4),
        _ => return None,
    };
    Some(length.unwrap_or(bytes.len()))
}

/// The length of the token at the start of `text`.
fn token_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let (is_decimal, mut length) = match bytes {
        [] => return 0,
        [b'"', rest @ ..] => return memchr2(b'"', b'\n', rest).map_or(bytes.len(), |end| end + 2),
        [b'0', b'x' | b'X' | b'f' | b'F' | b'd' | b'D', ..] => (false, 2),
        [b'0'..=b'9', ..] => (true, 1),
        [first, ..] if *first == b'.' || is_name_byte(*first) => (false, 1),
        _ => return text.chars().next().map_or(0, char::len_utf8),
    };
    while length < bytes.len()
        && (is_name_byte(bytes[length])
            || is_decimal
                && matches!(bytes[length - 1..=length], [_, b'.'] | [b'e' | b'E', b'+' | b'-']))
    {
        length += 1;
    }
    length
}

impl<'a> Tokens<'a> {
    /// A cursor at the first token from `offset` on.
    pub fn new(text: &'a str, offset: usize) -> Self {
        let end = if text.is_char_boundary(offset) { offset } else { text.len() };
        let mut tokens = Self { text, current: "", end, before: 0, whole: Rc::new(text) };
        tokens.next();
        tokens
    }

    /// Where the next token begins.
    pub fn offset(&self) -> usize {
        self.before
    }

    pub fn peek(&self) -> &'a str {
        self.current
    }

    pub fn next(&mut self) -> &'a str {
        let bytes = self.text.as_bytes();
        while self.end < bytes.len() {
            self.end += match bytes[self.end] {
                b' ' | b'\t'..=b'\r' => 1,
                b'/' | b'#' => match comment_length(&self.text[self.end..]) {
                    Some(length) => length,
                    None => break,
                },
                _ => break,
            };
        }
        self.before += self.end;
        self.text = &self.text[self.end..];
        self.end = token_length(self.text);
        std::mem::replace(&mut self.current, &self.text[..self.end])
    }

    /// Takes the next token if it is `token`.
    pub fn eat(&mut self, token: &str) -> bool {
        // Most tests are for one character, and this form of them is many times as fast under Miri.
        let found = match (self.current.as_bytes(), token.as_bytes()) {
            ([current], [wanted]) => *current == *wanted,
            (_, [_]) => false,
            _ => self.current == token,
        };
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
        let [b'.', ..] = self.current.as_bytes() else { return None };
        while let [b':', b':', rest @ ..] = &self.text.as_bytes()[self.end..] {
            self.end += 2 + rest.iter().take_while(|&&byte| is_name_byte(byte)).count();
        }
        self.current = &self.text[..self.end];
        Some(self.next())
    }

    /// Takes a directive's list of numbers and strings.
    pub fn skip_literals(&mut self) {
        while self.current.starts_with(['"', ',']) || integer(self.current).is_some() {
            self.next();
        }
    }

    /// Takes a bracketed group.
    ///
    /// Most of a module is its functions' bodies, so this makes no tokens. It searches for the
    /// brackets, and for the comments and strings that could hide one.
    pub fn skip_group(&mut self, open: &'static str, close: &'static str) -> Result<(), PtxError> {
        if self.current != open {
            return Err(self.error(open));
        }
        let (bytes, mut depth) = (self.text.as_bytes(), 1_usize);
        let (opener, closer) = (open.as_bytes()[0], close.as_bytes()[0]);
        while depth > 0 {
            let rest = &bytes[self.end..];
            let bracket = self.end + memchr2(opener, closer, rest).unwrap_or(rest.len());
            while self.end <= bracket {
                let Some(found) = memchr3(b'/', b'#', b'"', &bytes[self.end..bracket]) else {
                    break;
                };
                self.end += found;
                self.end += comment_length(&self.text[self.end..])
                    .unwrap_or_else(|| token_length(&self.text[self.end..]));
            }
            if self.end > bracket {
                continue;
            }
            self.end = bracket;
            match bytes.get(bracket) {
                Some(&byte) if byte == opener => depth += 1,
                Some(_) => depth -= 1,
                None => {
                    self.next();
                    return Err(self.error(close));
                }
            }
            self.end += 1;
        }
        self.next();
        Ok(())
    }

    /// The names up to the offset `end` that are neither registers nor the start of an instruction
    /// such as `ld.const`.
    pub fn names_before(mut self, end: usize) -> impl Iterator<Item = &'a str> {
        let tokens = std::iter::from_fn(move || {
            let after = &self.text.as_bytes()[self.end..];
            (!self.current.is_empty() && self.before + self.end <= end)
                .then(|| (self.next(), after))
        });
        tokens
            .filter(|&(token, after)| {
                is_name(token) && !token.starts_with('%') && !is_opcode(after)
            })
            .map(|(name, _)| name)
    }

    pub fn error(&self, expected: &'static str) -> PtxError {
        let found = match self.current {
            "" => "the end of the text".to_owned(),
            token => format!("{:?}", token.chars().take(40).collect::<String>()),
        };
        PtxError { line: line_at(&self.whole, self.offset()), expected, found }
    }
}
