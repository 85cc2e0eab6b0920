//! Finds a symbol by the name that it has in the source.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::names::{full_name, source_name, without};
use super::sorted;

/// The first symbol that has some spelling.
#[derive(Clone, Copy, Debug)]
struct Place {
    at: usize,
    /// No other symbol has it.
    only: bool,
}

#[derive(Debug, Default)]
struct Places(HashMap<String, Place>);

impl Places {
    fn add(&mut self, name: String, at: usize) {
        let place = self.0.entry(name).or_insert(Place { at, only: true });
        place.only &= place.at == at;
    }

    fn get(&self, name: &str) -> Option<Place> {
        self.0.get(name).copied()
    }
}

/// The symbols of a module's kernels, or of its globals.
#[derive(Debug, Default)]
pub struct Names {
    symbols: Vec<String>,
    /// A symbol comes more than once where linked files each have a `static` of that name.
    exact: Places,
    /// By `key` of the source name. Built on first use, since demangling is slow.
    spelled: OnceLock<Places>,
    /// By `key` of the name that the compiler was given.
    aliases: Places,
}

/// Why a name gave no symbol.
#[derive(Debug, PartialEq, Eq)]
pub enum Miss {
    /// With every name there is, the most alike first.
    Unknown(Vec<String>),
    /// With each that it could mean.
    Ambiguous(Vec<String>),
}

impl Names {
    /// Adds a symbol, and gives its place.
    pub fn push(&mut self, symbol: &str) -> usize {
        self.exact.add(symbol.to_owned(), self.symbols.len());
        self.symbols.push(symbol.to_owned());
        self.spelled.take();
        self.symbols.len() - 1
    }

    pub fn alias(&mut self, name: &str, symbol: &str) {
        if let Some(at) = self.place(symbol) {
            self.aliases.add(key(name), at);
        }
    }

    /// Where a symbol first is in `symbols`.
    pub fn place(&self, symbol: &str) -> Option<usize> {
        Some(self.exact.get(symbol)?.at)
    }

    pub fn symbols(&self) -> &[String] {
        &self.symbols
    }

    /// The symbol that `name` means: a symbol itself, a source name, or one with parameter types.
    pub fn find(&self, name: &str) -> Result<&str, Miss> {
        let alias = || self.aliases.get(&key(name)).filter(|place| place.only);
        let aliased = || self.exact.get(&self.symbols[alias()?.at]);
        if let Some(place) = self.exact.get(name).or_else(aliased) {
            return self.only(place, &|symbol| symbol == self.symbols[place.at]);
        }
        // `int64_t` is `long` to nvcc on Linux, but `long long` to NVRTC.
        let long_long =
            name.replace("uint64_t", "unsigned long long").replace("int64_t", "long long");
        for wanted in [name, &long_long] {
            let wanted = key(wanted);
            if let Some(place) = self.spelled().get(&wanted) {
                return self.only(place, &|symbol| keys(symbol).contains(&wanted));
            }
        }
        let (wanted, mut ranked) = (stem(name), Vec::new());
        for other in self.list() {
            ranked.push((-likeness(&wanted, &stem(&other)), other));
        }
        Err(Miss::Unknown(sorted(ranked).into_iter().map(|(_, name)| name).collect()))
    }

    /// The symbol at `place`, unless others are `meant` too.
    fn only(&self, place: Place, meant: &dyn Fn(&str) -> bool) -> Result<&str, Miss> {
        if place.only {
            return Ok(&self.symbols[place.at]);
        }
        let mut all = Vec::new();
        for symbol in &self.symbols {
            if meant(symbol) {
                all.push(full_name(symbol));
            }
        }
        Err(Miss::Ambiguous(all))
    }

    /// The source names in order. Overloads have their parameter types, so that `find` takes each.
    pub fn list(&self) -> Vec<String> {
        // String literals, and the constants of NVIDIA's headers, would bury the user's own names.
        const HIDDEN: [&str; 8] =
            ["$", "__unnamed_", "__cudart_", "__cccl", "nv::", "cuda::", "cub::", "thrust::"];
        let mut names = Vec::new();
        for symbol in &self.symbols {
            let name = source_name(symbol);
            if !HIDDEN.iter().any(|start| name.starts_with(start)) {
                let overloaded = self.spelled().get(&key(&name)).is_some_and(|place| !place.only);
                names.push(if overloaded { full_name(symbol) } else { name });
            }
        }
        sorted(names)
    }

    fn spelled(&self) -> &Places {
        self.spelled.get_or_init(|| {
            let mut spelled = Places::default();
            for (at, symbol) in self.symbols.iter().enumerate() {
                keys(symbol).into_iter().for_each(|key| spelled.add(key, at));
            }
            spelled
        })
    }
}

/// The keys of a symbol's source name, without its parameter types and with them.
fn keys(symbol: &str) -> [String; 2] {
    [key(&source_name(symbol)), key(&full_name(symbol))]
}

/// The symbol of the variable `a::b`, for a module that will not list its own.
pub fn nested_symbol(name: &str) -> String {
    if !name.contains("::") {
        return name.to_owned();
    }
    let mut symbol = "_ZN".to_owned();
    for part in name.split("::") {
        symbol += &format!("{}{part}", part.len());
    }
    symbol + "E"
}

/// A name without its namespaces, template arguments and parameters, in lower case.
fn stem(name: &str) -> Vec<u8> {
    let path = name.split(['<', '(']).next().unwrap_or(name);
    path.rsplit(':').next().unwrap_or(path).to_ascii_lowercase().into_bytes()
}

/// How many bytes two names share at their two ends, less the difference in their lengths.
fn likeness(a: &[u8], b: &[u8]) -> isize {
    let same = |(a, b): &(&u8, &u8)| a == b;
    let start = a.iter().zip(b).take_while(same).count();
    let end = a[start..].iter().rev().zip(b[start..].iter().rev()).take_while(same).count();
    2 * (start + end) as isize - a.len().abs_diff(b.len()) as isize
}

/// One spelling for all the ways to write a name: `f<const uint, 3u>` and
/// `f<unsigned int const, (unsigned int)3>` have the same key.
fn key(name: &str) -> String {
    let is_word =
        |c: char| c.is_alphanumeric() || matches!(c, '_' | ':' | '$' | '-' | ' ' | '\t' | '\n');
    let name = name.replace("(void)", "()");
    let mut key = String::new();
    // Where the last parenthesis opened. It was a cast if a number follows it.
    let mut open = None;
    for piece in name.split_inclusive(|c| !is_word(c)) {
        let run = piece.trim_end_matches(|c| !is_word(c));
        let mut words = Vec::new();
        for word in run.split_ascii_whitespace() {
            plain(word).split_ascii_whitespace().for_each(|word| words.push(word));
        }
        if words.contains(&"int")
            && words.iter().any(|word| matches!(*word, "unsigned" | "long" | "short"))
        {
            words.retain(|word| *word != "int");
        }
        let words = sorted(words);
        if key.ends_with(')') && words.first().is_some_and(|word| is_number(word)) {
            key.truncate(open.take().unwrap_or(key.len()));
        }
        key.push_str(&words.join(" "));
        if piece.ends_with('(') {
            open = Some(key.len());
        }
        key.push_str(&piece[run.len()..]);
    }
    key
}

fn is_number(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit() || c == '-')
}

/// What a word comes to in a mangled name.
fn plain(word: &str) -> &str {
    const LONG: [&str; 2] =
        if cfg!(windows) { ["long long", "unsigned long long"] } else { ["long", "unsigned long"] };
    let word = without(word, "::");
    match without(word, "std::") {
        "struct" | "class" | "enum" | "restrict" | "__restrict__" | "__restrict" => "",
        "true" => "1",
        "false" => "0",
        "int8_t" => "signed char",
        "uchar" | "uint8_t" => "unsigned char",
        "int16_t" => "short",
        "ushort" | "uint16_t" => "unsigned short",
        "int32_t" => "int",
        "uint" | "uint32_t" => "unsigned",
        "int64_t" | "ptrdiff_t" => LONG[0],
        "uint64_t" | "size_t" => LONG[1],
        "cudaTextureObject_t" | "cudaSurfaceObject_t" => "unsigned long long",
        "half" => "__half",
        number if is_number(number) => number.trim_end_matches(['u', 'U', 'l', 'L']),
        _ => word,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SYMBOLS: [&str; 6] = [
        "_Z4blurPKfi",
        "_Z4blurPhm",
        "_ZN2ns5scaleIfEEvPT_",
        "_Z4tileIjLj3ELb1EL4Mode2ELin4EEvPT_",
        "_Z4idlev",
        "plain",
    ];

    fn names() -> Names {
        let mut names = Names::default();
        SYMBOLS.iter().for_each(|symbol| _ = names.push(symbol));
        names
    }

    #[test]
    fn any_spelling_finds_the_symbol() {
        let spellings = [
            "blur(const float * __restrict__, int)",
            "blur(uint8_t*, size_t)",
            "::ns::scale< float >",
            "tile<unsigned, 3, true, 2, -4>",
            "idle(void)",
            "plain",
        ];
        for (name, symbol) in spellings.into_iter().zip(SYMBOLS) {
            assert_eq!(names().find(name), Ok(symbol), "{name}");
        }
    }

    #[test]
    fn every_listed_name_is_found() {
        let names = names();
        assert_eq!(
            names.list().iter().filter(|name| names.find(name).is_ok()).count(),
            SYMBOLS.len()
        );
    }

    #[test]
    fn an_alias_of_two_symbols_finds_neither() {
        let mut names = Names::default();
        for (name, symbol) in [("f<true>", "_Z1fILb1EEvv"), ("f<1>", "_Z1fILi1EEvv")] {
            names.push(symbol);
            names.alias(name, symbol);
        }
        assert!(matches!(names.find("f<1>"), Err(Miss::Ambiguous(both)) if both.len() == 2));
    }

    #[test]
    fn a_miss_gives_candidates() {
        let overloads = ["blur(float const*, int)", "blur(unsigned char*, unsigned long)"];
        assert_eq!(
            names().find("blur"),
            Err(Miss::Ambiguous(overloads.map(String::from).to_vec()))
        );
        let Err(Miss::Unknown(all)) = names().find("scael") else { panic!() };
        assert_eq!((all[0].as_str(), all.len()), ("ns::scale<float>", 6));
    }
}
