//! The names of a function, in their nested braces.

use rustc_hash::FxHashMap;

/// How deep braces may nest. It bounds the cost of looking a name up.
const MAX_DEPTH: usize = 64;

/// What a name is declared as.
#[derive(Clone, Copy)]
pub(super) enum Declared {
    /// A register that is made of `elements`.
    Register {
        elements: usize,
        predicate: bool,
    },
    Local(usize),
    Label(usize),
}

#[derive(Default)]
pub(super) struct Scopes<'a> {
    /// The scope around each scope but the first.
    parents: Vec<usize>,
    pub current: usize,
    depth: usize,
    names: FxHashMap<(usize, &'a str), Declared>,
    /// For `%r<8>`, how many there are.
    ranges: FxHashMap<(usize, &'a str), (u64, Declared)>,
}

impl<'a> Scopes<'a> {
    /// False if that is too deep.
    pub fn open(&mut self) -> bool {
        self.parents.push(self.current);
        self.current = self.parents.len();
        self.depth += 1;
        self.depth <= MAX_DEPTH
    }

    /// False if that was the last.
    pub fn close(&mut self) -> bool {
        self.current = self.parent(self.current).unwrap_or(0);
        self.depth -= 1;
        self.depth > 0
    }

    fn parent(&self, scope: usize) -> Option<usize> {
        Some(self.parents[scope.checked_sub(1)?])
    }

    pub fn declare(&mut self, name: &'a str, declared: Declared) {
        self.names.insert((self.current, name), declared);
    }

    pub fn declare_range(&mut self, stem: &'a str, count: u64, declared: Declared) {
        self.ranges.insert((self.current, stem), (count, declared));
    }

    /// What `name` means in `scope`, and the scope that declared it.
    pub fn find(&self, mut scope: usize, name: &str) -> Option<(usize, Declared)> {
        let mut stem = name.as_bytes();
        while let [rest @ .., b'0'..=b'9'] = stem {
            stem = rest;
        }
        let (stem, number) = name.split_at(stem.len());
        let number = number.parse::<u64>().ok();
        loop {
            if let Some(number) = number
                && let Some(&(count, declared)) = self.ranges.get(&(scope, stem))
                && number < count
            {
                return Some((scope, declared));
            }
            if let Some(&declared) = self.names.get(&(scope, name)) {
                return Some((scope, declared));
            }
            scope = self.parent(scope)?;
        }
    }
}
