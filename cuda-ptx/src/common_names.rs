//! Demangles the common kinds of C++ name under Miri, in the words that `cpp_demangle` would use.
//!
//! That crate compares vtables by address. Miri varies those, so there it loses each `*` and `const`.
//! This reads namespaces, templates and types. It gives nothing for a lambda or an expression.

/// How deep types may nest.
const MAX_DEPTH: usize = 64;

/// A type, as the text on each side of where a variable's name would stand.
#[derive(Clone)]
struct Type {
    left: String,
    /// It starts with a space only if the type is itself an array or a function.
    right: String,
    is_pack: bool,
}

impl Type {
    fn named(name: impl Into<String>) -> Self {
        Self { left: name.into(), right: String::new(), is_pack: false }
    }

    fn text(self) -> String {
        self.left + &self.right
    }

    /// A pointer or a reference to this, whose `operator` is such as `*` or ` A::*`.
    fn behind(mut self, operator: &str) -> Self {
        // A reference to a reference is one reference.
        if operator.starts_with('&') && self.left.ends_with('&') && !self.right.starts_with(' ') {
            return self;
        }
        if let Some(rest) = self.right.strip_prefix(' ') {
            self.left += &[" (", operator.trim_start()].concat();
            self.right = [")", if rest.starts_with('(') { rest } else { &self.right }].concat();
        } else {
            self.left += operator;
        }
        self
    }
}

struct Reader<'a> {
    rest: &'a [u8],
    /// What `S_`, `S0_` and so on stand for.
    seen: Vec<Type>,
    /// What `T_`, `T0_` and so on stand for.
    arguments: Vec<Type>,
    depth: usize,
    limit: usize,
}

/// `symbol` in words. `None` too if a part takes over `limit` bytes.
pub(super) fn demangle(symbol: &str, with_params: bool, limit: usize) -> Option<String> {
    let rest = symbol.strip_prefix("_Z")?.as_bytes();
    let mut reader = Reader { rest, seen: Vec::new(), arguments: Vec::new(), depth: 0, limit };
    let name = reader.name(true)?;
    if !with_params || reader.rest.is_empty() {
        return Some(name);
    }
    let params = reader.params(&name)?;
    reader.rest.is_empty().then(|| name + &params)
}

impl Reader<'_> {
    fn next(&mut self) -> Option<u8> {
        let [first, rest @ ..] = self.rest else { return None };
        self.rest = rest;
        Some(*first)
    }

    fn eat(&mut self, byte: u8) -> bool {
        matches!(self.rest, [first, ..] if *first == byte) && self.next().is_some()
    }

    fn number(&mut self, radix: usize) -> Option<usize> {
        let mut value = None;
        loop {
            let digit = match self.rest {
                [digit @ b'0'..=b'9', ..] => digit - b'0',
                [letter @ b'A'..=b'Z', ..] if radix > 10 => letter - b'A' + 10,
                _ => return value,
            };
            value = Some(value.unwrap_or(0_usize).checked_mul(radix)?.checked_add(digit.into())?);
            self.next();
        }
    }

    /// `_` is 0, `0_` is 1, and so on.
    fn index(&mut self, radix: usize) -> Option<usize> {
        let index = self.number(radix).map_or(0, |number| number.saturating_add(1));
        self.eat(b'_').then_some(index)
    }

    fn identifier(&mut self) -> Option<String> {
        let length = self.number(10)?;
        let (name, rest) = self.rest.split_at_checked(length)?;
        self.rest = rest;
        let is_unnamed = name.starts_with(b"_GLOBAL__N");
        Some(if is_unnamed { "(anonymous namespace)" } else { str::from_utf8(name).ok()? }.into())
    }

    fn remember(&mut self, found: Type) -> Option<Type> {
        self.seen.push(found.clone());
        (found.left.len() + found.right.len() <= self.limit).then_some(found)
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.depth += 1;
        let found = if self.depth > MAX_DEPTH { None } else { read(self) };
        self.depth -= 1;
        found
    }

    /// `T_` goes on to mean the template arguments of the name that `is_symbol`.
    fn name(&mut self, is_symbol: bool) -> Option<String> {
        if self.eat(b'Z') {
            return self.nested(|reader| reader.local_name(is_symbol));
        }
        let (is_nested, mut name) = (self.eat(b'N'), String::new());
        loop {
            let mut is_new = true;
            match self.rest {
                [b'S', b't', rest @ ..] => {
                    (self.rest, name) = (rest, "std".into());
                    continue;
                }
                [b'S' | b'T', ..] if name.is_empty() => {
                    (name, is_new) = (self.reference()?.text(), false);
                }
                [b'I', ..] => name += &self.template_arguments(is_symbol)?,
                _ => {
                    self.eat(b'L');
                    name += if name.is_empty() { "" } else { "::" };
                    name += &self.identifier()?;
                    while self.eat(b'B') {
                        name += &format!("[abi:{}]", self.identifier()?);
                    }
                }
            }
            let ends = if is_nested { self.eat(b'E') } else { !matches!(self.rest, [b'I', ..]) };
            if ends {
                return Some(name);
            }
            if is_new {
                self.remember(Type::named(&name))?;
            }
        }
    }

    /// Something that is declared in a function.
    fn local_name(&mut self, is_symbol: bool) -> Option<String> {
        let outer = self.arguments.clone();
        let function = self.name(true)?;
        let params = if let [b'E', ..] = self.rest { "".into() } else { self.params(&function)? };
        self.arguments = outer;
        let name = self.eat(b'E').then(|| self.name(is_symbol))??;
        // A digit tells apart the things of one name.
        if let [b'_', b'0'..=b'9', rest @ ..] = self.rest {
            self.rest = rest;
        }
        Some(format!("{function}{params}::{name}"))
    }

    /// What a back-reference or a template's parameter stands for.
    fn reference(&mut self) -> Option<Type> {
        if self.next()? == b'S' {
            let index = self.index(36)?;
            return self.seen.get(index).cloned();
        }
        let index = self.index(10)?;
        self.remember(self.arguments.get(index)?.clone())
    }

    /// Reads up to an `E` or the end, and leaves that.
    fn list(&mut self, read: fn(&mut Self) -> Option<Type>) -> Option<Vec<Type>> {
        let mut items = Vec::new();
        while !matches!(self.rest, [] | [b'E', ..]) {
            items.push(self.nested(read)?);
        }
        Some(items)
    }

    fn template_arguments(&mut self, is_symbol: bool) -> Option<String> {
        self.next();
        let arguments = self.list(Self::argument)?;
        if is_symbol {
            self.arguments.clone_from(&arguments);
        }
        let text = join(arguments);
        self.eat(b'E').then(|| ["<", &text, if text.ends_with('>') { " >" } else { ">" }].concat())
    }

    fn argument(&mut self) -> Option<Type> {
        let argument = if self.eat(b'J') {
            Type { is_pack: true, ..Type::named(join(self.list(Self::argument)?)) }
        } else if self.eat(b'X') {
            self.parameter_value()?
        } else if self.eat(b'L') {
            Type::named(self.literal()?)
        } else {
            return self.any_type();
        };
        self.eat(b'E').then_some(argument)
    }

    /// The one kind of expression that is read: a template's parameter.
    fn parameter_value(&mut self) -> Option<Type> {
        let index = self.eat(b'T').then(|| self.index(10))??;
        self.arguments.get(index).cloned()
    }

    fn literal(&mut self) -> Option<String> {
        let kind = self.any_type()?.text();
        let sign = if self.eat(b'n') { "-" } else { "" };
        Some(match (&*kind, self.number(10)?) {
            ("bool", value) => (value != 0).to_string(),
            ("int", value) => format!("{sign}{value}"),
            (_, value) => format!("({kind}){sign}{value}"),
        })
    }

    /// The list of `function`'s parameters. A template's return type comes before them.
    fn params(&mut self, function: &str) -> Option<String> {
        if function.ends_with('>') {
            self.any_type()?;
        }
        let types = join(self.list(Self::any_type)?);
        Some(["(", if types == "void" { "" } else { &types }, ")"].concat())
    }

    fn any_type(&mut self) -> Option<Type> {
        let start = self.rest;
        let inner = |reader: &mut Self| reader.nested(Self::any_type);
        let found = match self.next()? {
            b'P' => inner(self)?.behind("*"),
            b'R' => inner(self)?.behind("&"),
            b'O' => inner(self)?.behind("&&"),
            b'M' => {
                let operator = format!(" {}::*", inner(self)?.text());
                inner(self)?.behind(&operator)
            }
            b'r' | b'V' | b'K' => {
                self.rest = start;
                let (restrict, volatile, constant) =
                    (self.eat(b'r'), self.eat(b'V'), self.eat(b'K'));
                // A member function's qualifiers go elsewhere.
                let mut found = inner(self).filter(|it| !it.right.starts_with(" ("))?;
                found.left += if constant { " const" } else { "" };
                found.left += if volatile { " volatile" } else { "" };
                found.left += if restrict { " restrict" } else { "" };
                found
            }
            b'A' => {
                let length = match self.rest {
                    [b'T', ..] => self.parameter_value()?.text(),
                    _ => self.number(10).map(|length| length.to_string()).unwrap_or_default(),
                };
                let element = self.eat(b'_').then(|| inner(self))??;
                Type { right: format!(" [{length}]{}", element.right.trim_start()), ..element }
            }
            b'F' => {
                let result = inner(self)?;
                let right = format!(" {}{}", self.params("")?, result.right);
                self.eat(b'E').then_some(Type { right, ..result })?
            }
            b'D' if self.eat(b'p') => {
                let pattern = inner(self)?;
                if pattern.is_pack { pattern } else { Type::named(pattern.text() + "...") }
            }
            b'S' | b'T' if !matches!(start, [b'S', b't', ..]) => {
                self.rest = start;
                let found = self.reference()?;
                let [b'I', ..] = self.rest else { return Some(found) };
                Type::named(found.text() + &self.template_arguments(false)?)
            }
            b'N' | b'S' | b'Z' | b'0'..=b'9' => {
                self.rest = start;
                Type::named(self.name(false)?)
            }
            b'D' => return extended(self.next()?).map(Type::named),
            code => return built_in(code).map(Type::named),
        };
        self.remember(found)
    }
}

/// An empty pack leaves no comma.
fn join(types: Vec<Type>) -> String {
    let texts = types.into_iter().map(Type::text).filter(|text| !text.is_empty());
    Vec::from_iter(texts).join(", ")
}

fn built_in(code: u8) -> Option<&'static str> {
    Some(match code {
        b'v' => "void",
        b'w' => "wchar_t",
        b'b' => "bool",
        b'c' => "char",
        b'a' => "signed char",
        b'h' => "unsigned char",
        b's' => "short",
        b't' => "unsigned short",
        b'i' => "int",
        b'j' => "unsigned int",
        b'l' => "long",
        b'm' => "unsigned long",
        b'x' => "long long",
        b'y' => "unsigned long long",
        b'n' => "__int128",
        b'o' => "unsigned __int128",
        b'f' => "float",
        b'd' => "double",
        b'e' => "long double",
        _ => return None,
    })
}

/// The built-in types that follow a `D`.
fn extended(code: u8) -> Option<&'static str> {
    Some(match code {
        b'u' => "char8_t",
        b's' => "char16_t",
        b'i' => "char32_t",
        b'n' => "std::nullptr_t",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(not(miri))]
    fn it_agrees_with_the_full_demangler() {
        for symbol in [
            "_Z1kv",
            "_ZL4taps",
            "_ZN12_GLOBAL__N_14fillEPi",
            "_ZN8__main__4rampB2v1B4cw51E5ArrayIfLi1E1CE",
            "_ZZ4blurPfiE4tile_0",
            "_ZZ4blurIfEvPT_E4tile",
            "_Z1kPKfPfPViPKPVKiPvPKvmbDs6float47__half2",
            "_Z1kPrPfwcahstjlxynodeDuDiDn",
            "_Z1kPA4_fPA2_A3_KfPPA3_fPFiiPfEPFvvEPA2_S8_RA3_i",
            "_Z1kM1SiMS_FiiERKS_OS_",
            "_ZN1a1b1kENS0_1SEPS1_PKS1_NS0_1VINS5_IS1_Li1EEELi2EEE",
            "_Z1kSt5arrayIfLm4EEPNSt3__17complexIdEE",
            "_Z1kIPfLi3ELb1ELj4EL1E1ELin3EEvPT_1VIS2_XT0_EEPAT0__S2_NS5_4typeE",
            "_Z1kIRiEvOT_",
            "_Z1kIJdPiEEvfDpT_",
            "_Z5probeIFvPKi1SEEvv",
        ] {
            for with_params in [false, true] {
                let full = crate::names::demangle_any(symbol, with_params, 1000);
                assert!(full.is_some(), "{symbol}");
                assert_eq!(demangle(symbol, with_params, 1000), full, "{symbol}");
            }
        }
    }

    #[test]
    fn what_it_cannot_read_gives_nothing() {
        let deep = format!("_Z1k{}f", "P".repeat(100));
        let lambda = "_Z1kIZ4mainEUliE_EvT_";
        for symbol in ["_Z", "_Z9k", "_Z1kS_", "_Z1kT_", "_Z1kIi", "_Z1kiE", lambda, &deep] {
            assert_eq!(demangle(symbol, true, 1000), None, "{symbol}");
        }
        assert_eq!(demangle("_Z1k1AIiiES_IS0_S0_E", true, 20), None);
    }
}
