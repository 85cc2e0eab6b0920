//! Finds a symbol by the name that it has in the source.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::names::{full_name, is_internal, source_name, split_list};
use super::spelling::key;

/// The first symbol that has some spelling.
#[derive(Clone, Copy, Debug)]
struct Match {
    at: usize,
    /// No other symbol has it.
    only: bool,
}

#[derive(Debug, Default)]
struct Index(BTreeMap<String, Match>);

impl Index {
    fn add(&mut self, name: String, at: usize) {
        let found = self.0.entry(name).or_insert(Match { at, only: true });
        found.only &= found.at == at;
    }

    fn get(&self, name: &str) -> Option<Match> {
        self.0.get(name).copied()
    }
}

/// The symbols of a module's kernels, or of its globals.
#[derive(Debug, Default)]
pub struct Names {
    symbols: Vec<String>,
    /// A symbol comes more than once where linked files each have a `static` of that name.
    exact: Index,
    /// By `key` of the source name. Built on first use, since demangling is slow.
    spelled: OnceLock<Index>,
    /// By `key` of that name with its parameter types. It and the next are built in the same way.
    spelled_in_full: OnceLock<Index>,
    /// By `short_keys`.
    shortened: OnceLock<Index>,
    /// By `key` of the name that the compiler was given.
    aliases: Index,
    /// What `find_among_few` has cost, in symbols.
    searched: AtomicUsize,
}

/// Why a name gave no symbol.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Miss {
    /// With every name there is, the most alike first.
    #[error("nothing has that name; the most alike are {:?}", Vec::from_iter(.0.iter().take(5)))]
    Unknown(Vec<String>),
    /// With each that it could mean.
    #[error("that name could mean any of {0:?}")]
    Ambiguous(Vec<String>),
}

impl Names {
    /// Adds a symbol, and gives its position.
    pub fn push(&mut self, symbol: &str) -> usize {
        self.exact.add(symbol.to_owned(), self.symbols.len());
        self.symbols.push(symbol.to_owned());
        self.spelled.take();
        self.spelled_in_full.take();
        self.shortened.take();
        self.symbols.len() - 1
    }

    /// Lets `name` find `symbol`, which has been added.
    pub fn alias(&mut self, name: &str, symbol: &str) {
        if let Some(at) = self.position(symbol) {
            self.aliases.add(key(name), at);
        }
    }

    /// Where a symbol first is in `symbols`.
    pub fn position(&self, symbol: &str) -> Option<usize> {
        Some(self.exact.get(symbol)?.at)
    }

    /// Every symbol, in the order of `push`.
    pub fn symbols(&self) -> &[String] {
        &self.symbols
    }

    /// The symbol that `name` means: a symbol itself, a source name, or one with parameter types.
    ///
    /// # Errors
    /// If `name` means no symbol, or more than one.
    pub fn find(&self, name: &str) -> Result<&str, Miss> {
        let alias = || self.aliases.get(&key(name)).filter(|found| found.only);
        let aliased = || self.exact.get(&self.symbols[alias()?.at]);
        if let Some(found) = self.exact.get(name).or_else(aliased) {
            return self.only(found, |symbol| symbol == self.symbols[found.at]);
        }
        if let Some(found) = self.find_among_few(name).or_else(|| self.find_spelled(name)) {
            return found;
        }
        let (wanted, mut names) = (stem(name).to_ascii_lowercase(), self.list());
        names.sort_by_cached_key(|other| {
            Reverse(likeness(wanted.as_bytes(), stem(other).to_ascii_lowercase().as_bytes()))
        });
        Err(Miss::Unknown(names))
    }

    /// Demangles only the symbols that hold `name`'s stem, until such searches have cost about as
    /// much as demangling them all.
    fn find_among_few(&self, name: &str) -> Option<Result<&str, Miss>> {
        if self.searched.load(Relaxed) >= self.symbols.len().max(32) {
            return None;
        }
        let (stem, mut few) = (stem(name).trim(), Self::default());
        for symbol in self.symbols.iter().filter(|symbol| symbol.contains(stem)) {
            few.push(symbol);
        }
        self.searched.fetch_add(1 + few.symbols.len() + self.symbols.len() / 64, Relaxed);
        let own = |symbol| &*self.symbols[self.position(symbol).expect("it came from these")];
        Some(few.find_spelled(name)?.map(own))
    }

    fn find_spelled(&self, name: &str) -> Option<Result<&str, Miss>> {
        let among = |index: &OnceLock<Index>, keys: Keys, wanted: &String| {
            let found = index.get_or_init(|| self.index(keys)).get(wanted)?;
            Some(self.only(found, |symbol| keys(symbol).contains(wanted)))
        };
        let exactly = |wanted: &String| match among(&self.spelled, source_keys, wanted) {
            None if wanted.contains('(') => among(&self.spelled_in_full, full_keys, wanted),
            found => found,
        };
        // `int64_t` is `long` to nvcc on Linux, but `long long` to NVRTC.
        let long_long =
            || key(&name.replace("uint64_t", "unsigned long long").replace("int64_t", "long long"));
        let wanted = key(name);
        exactly(&wanted).or_else(|| exactly(&long_long())).or_else(|| {
            // A name may leave out its namespaces, or its template arguments, if only one has the rest.
            let is_absolute = name.trim_start().starts_with("::");
            if is_absolute { None } else { among(&self.shortened, short_keys, &wanted) }
        })
    }

    /// The symbol at `found`, unless others are `meant` too.
    fn only(&self, found: Match, meant: impl Fn(&str) -> bool) -> Result<&str, Miss> {
        if found.only {
            return Ok(&self.symbols[found.at]);
        }
        let all = self.symbols.iter().filter(|symbol| meant(symbol));
        Err(Miss::Ambiguous(all.map(|symbol| full_name(symbol)).collect()))
    }

    /// The source names in order. Overloads have their parameter types, so that `find` takes each.
    pub fn list(&self) -> Vec<String> {
        let shortest = |symbol: &String| {
            let name = source_name(symbol);
            let overloaded = self.spelled().get(&key(&name)).is_some_and(|found| !found.only);
            if overloaded { full_name(symbol) } else { name }
        };
        let mut names: Vec<_> = self.symbols.iter().map(shortest).collect();
        // String literals, and the constants of NVIDIA's headers, would bury the user's own names.
        names.retain(|name| !is_internal(name));
        names.sort();
        names
    }

    fn spelled(&self) -> &Index {
        self.spelled.get_or_init(|| self.index(source_keys))
    }

    fn index(&self, keys: Keys) -> Index {
        let mut index = Index::default();
        for (at, symbol) in self.symbols.iter().enumerate() {
            keys(symbol).into_iter().for_each(|key| index.add(key, at));
        }
        index
    }
}

/// Gives the keys by which a symbol can be found.
type Keys = fn(&str) -> Vec<String>;

fn source_keys(symbol: &str) -> Vec<String> {
    vec![key(&source_name(symbol))]
}

fn full_keys(symbol: &str) -> Vec<String> {
    vec![key(&full_name(symbol))]
}

/// The keys of a user's symbol with its outer namespaces or its template arguments left out.
fn short_keys(symbol: &str) -> Vec<String> {
    /// Bounds the work on a name that is nested without reason.
    const MOST_SCOPES: usize = 8;
    let (name, full) = (source_name(symbol), full_name(symbol));
    if is_internal(&name) {
        return Vec::new();
    }
    let template = split_list(&name, '>').map_or(&*name, |(template, _)| template);
    let path = template.split(['<', '(']).next().unwrap_or(template);
    let starts = path.rmatch_indices("::").take(MOST_SCOPES).map(|(at, _)| at + 2).chain([0]);
    starts
        .flat_map(|start| [template, &name, &full].map(|it| key(it.get(start..).unwrap_or(it))))
        .collect()
}

/// The symbol of the variable `a::b`, for a module that will not list its own.
pub fn nested_symbol(name: &str) -> String {
    if !name.contains("::") {
        return name.to_owned();
    }
    let parts: String = name.split("::").map(|part| format!("{}{part}", part.len())).collect();
    format!("_ZN{parts}E")
}

/// A name without its namespaces, template arguments and parameters.
fn stem(name: &str) -> &str {
    let path = name.split(['<', '(']).next().unwrap_or(name);
    path.rsplit("::").next().unwrap_or(path)
}

/// How many bytes two names share at their two ends, less the difference in their lengths.
fn likeness(a: &[u8], b: &[u8]) -> isize {
    let same = |(a, b): &(&u8, &u8)| a == b;
    let start = a.iter().zip(b).take_while(same).count();
    let end = a[start..].iter().rev().zip(b[start..].iter().rev()).take_while(same).count();
    2 * (start + end) as isize - a.len().abs_diff(b.len()) as isize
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
            if cfg!(windows) { "blur(uint8_t*, unsigned long)" } else { "blur(uint8_t*, size_t)" },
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
    fn a_name_that_only_one_symbol_has_needs_no_namespace() {
        let mut names = names();
        for name in ["scale<float>", "scale", "ns::scale", "scale<float>(float*)"] {
            assert_eq!(names.find(name), Ok(SYMBOLS[2]), "{name}");
        }
        assert!(matches!(names.find("::scale<float>"), Err(Miss::Unknown(_))));
        names.push("_ZN5other5scaleIfEEvPT_");
        assert!(
            matches!(names.find("scale<float>"), Err(Miss::Ambiguous(both)) if both.len() == 2)
        );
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
