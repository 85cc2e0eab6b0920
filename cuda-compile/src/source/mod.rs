//! A source and the user's own headers, found as a C compiler would find them.
//!
//! Left to itself, NVRTC refuses a header that starts with a byte-order mark, prefers a built-in
//! header to the user's file of that name, and finds a header in memory only by the exact spelling
//! that it was given. So each header is found and read here, and the `#include` that names it is
//! pointed at it. No line moves. An include that is not found here, or that a macro spells, is the
//! compiler's to find.

mod references;
mod tokens;

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use cuda_ptx::plain_text;

use crate::toolkit;

use tokens::has_words;
pub(crate) use tokens::{Include, includes};

/// A source or a header.
#[derive(Clone, Debug)]
pub(crate) struct Text {
    /// What the compiler calls it. For a file, that is its absolute path.
    pub name: String,
    pub bytes: Vec<u8>,
}

pub(crate) struct File {
    pub text: Text,
    pub on_disk: bool,
    /// A compiler would not read it rightly from disk: it is not there, or needs more than a C
    /// compiler does for it.
    altered: bool,
    edits: Vec<(Range<usize>, Edit)>,
}

enum Edit {
    /// The name of this file, in quotes.
    Include(usize),
    Constant,
}

pub(crate) struct Sources {
    /// The source, the text that precedes it, and then the headers.
    pub files: Vec<File>,
    /// A macro spells some include, so there may be more.
    pub incomplete: bool,
    /// Where a new file would be included in place of one of these, or of the compiler's own.
    pub missing: Vec<PathBuf>,
}

impl File {
    pub fn new(name: String, bytes: &[u8], on_disk: bool) -> Self {
        let altered = !on_disk || name.contains(['"', '\n']);
        Self { text: Text { name, bytes: plain_text(bytes) }, on_disk, altered, edits: Vec::new() }
    }

    pub fn path(&self) -> Option<&Path> {
        self.on_disk.then(|| Path::new(&self.text.name))
    }
}

impl Sources {
    pub const SOURCE: usize = 0;
    pub const PREAMBLE: usize = 1;

    /// `given` are the headers in memory, and `folders` are absolute.
    pub fn resolve(
        [source, preamble]: [File; 2],
        given: &BTreeMap<String, Vec<u8>>,
        folders: &[PathBuf],
    ) -> Self {
        let mut files = vec![source, preamble];
        files.extend(given.iter().map(|(name, bytes)| File::new(name.clone(), bytes, false)));
        let mut finder = Finder {
            in_memory: given.keys().map(String::as_str).zip(2..).collect(),
            on_disk: HashMap::new(),
            folders,
            toolkits: folders.iter().filter(|folder| toolkit::is_toolkit(folder)).collect(),
            sources: Self { files, incomplete: false, missing: Vec::new() },
        };
        let mut at = 0;
        while at < finder.sources.files.len() {
            finder.follow(at);
            at += 1;
        }
        finder.sources
    }

    /// Puts each legacy reference in constant memory.
    pub fn mark_references(&mut self) {
        let texts: Vec<_> = self.files.iter().map(|file| &file.text.bytes[..]).collect();
        for (places, file) in references::unmarked(&texts).into_iter().zip(&mut self.files) {
            file.altered |= !places.is_empty();
            file.edits.extend(places.into_iter().map(|at| (at..at, Edit::Constant)));
            file.edits.sort_by_key(|(range, _)| range.start);
        }
    }

    /// The text of a file for a compiler that knows each by `name_of` its position.
    pub fn edited(&self, at: usize, name_of: impl Fn(usize) -> String) -> Vec<u8> {
        let (File { text, edits, .. }, mut bytes, mut done) = (&self.files[at], Vec::new(), 0);
        for (range, edit) in edits {
            // Malformed text may give two edits for one place.
            let Some(before) = text.bytes.get(done..range.start) else { continue };
            bytes.extend(before);
            match edit {
                Edit::Include(header) => bytes.extend(format!("\"{}\"", name_of(*header)).bytes()),
                Edit::Constant => bytes.extend(b" __constant__ "),
            }
            done = range.end;
        }
        bytes.extend(&text.bytes[done..]);
        bytes
    }

    /// For each file, whether it or a header that it leads to cannot be read from disk as it is.
    pub fn altered(&self) -> Vec<bool> {
        let mut includers = vec![Vec::new(); self.files.len()];
        for (at, file) in self.files.iter().enumerate() {
            for (_, edit) in &file.edits {
                if let Edit::Include(header) = edit {
                    includers[*header].push(at);
                }
            }
        }
        let mut altered = vec![false; self.files.len()];
        let mut pending: Vec<_> = (0..altered.len()).filter(|&at| self.files[at].altered).collect();
        while let Some(at) = pending.pop() {
            if !std::mem::replace(&mut altered[at], true) {
                pending.append(&mut includers[at]);
            }
        }
        altered
    }

    /// Whether some file has these tokens in a row.
    pub fn have_words(&self, words: &[&str]) -> bool {
        self.files.iter().any(|file| has_words(&file.text.bytes, words))
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().filter_map(File::path)
    }
}

struct Finder<'a> {
    in_memory: HashMap<&'a str, usize>,
    /// By canonical path, and by the folder that its own includes look in, which a link may change.
    /// That is left out for a file with `#pragma once`, which must be seen as one.
    on_disk: HashMap<(PathBuf, Option<PathBuf>), usize>,
    folders: &'a [PathBuf],
    /// Those of `folders` that hold a toolkit's headers, perhaps among the user's.
    toolkits: Vec<&'a PathBuf>,
    sources: Sources,
}

impl Finder<'_> {
    /// Finds the headers that one file names.
    fn follow(&mut self, at: usize) {
        let Text { name: own, bytes } = self.sources.files[at].text.clone();
        for Include { name, at: range, quoted, plain } in includes(&bytes) {
            let Some(name) = name else {
                self.sources.incomplete = true;
                continue;
            };
            let beside = Path::new(&own).parent().filter(|_| quoted);
            let found = self.find(&name.replace('\\', "/"), beside).filter(|_| plain);
            let file = &mut self.sources.files[at];
            file.altered |= found.is_some() && name.contains('\\');
            file.edits.extend(found.map(|header| (range, Edit::Include(header))));
        }
    }

    /// The position of a header. A quoted include looks `beside` the file that it is in first.
    fn find(&mut self, spelled: &str, beside: Option<&Path>) -> Option<usize> {
        let near = beside.map(|folder| folder.join(spelled));
        let names = near.iter().map(|path| plain_name(path)).chain([plain_name(spelled.as_ref())]);
        if let Some(&at) = names.into_iter().find_map(|name| self.in_memory.get(&*name)) {
            return Some(at);
        }
        // A text in memory has no folder, so it looks from the working directory, and there last.
        let (near, last) = match near {
            Some(path) if path.is_relative() => (None, std::path::absolute(path).ok()),
            near => (near, None),
        };
        let folders = self.folders.iter().map(|folder| folder.join(spelled));
        for path in near.into_iter().chain(folders).chain(last) {
            if path.is_file() {
                let is_compilers = self.toolkits.iter().any(|folder| path.starts_with(folder))
                    && toolkit::is_own_header(&path, spelled);
                return if is_compilers { None } else { self.read(&path) };
            }
            self.sources.missing.push(path);
        }
        None
    }

    fn read(&mut self, path: &Path) -> Option<usize> {
        let file = fs::canonicalize(path).ok()?;
        let [once, here] = [(file.clone(), None), (file, fs::canonicalize(path.parent()?).ok())];
        if let Some(&at) = self.on_disk.get(&once).or(self.on_disk.get(&here)) {
            return Some(at);
        }
        // It may be in a branch that is never taken, so a fault in it is the compiler's to report.
        let name = path.to_str().filter(|name| !name.contains(['"', '\n']));
        let bytes = fs::read(path).ok().filter(|bytes| !bytes.contains(&0));
        let (Some(name), Some(bytes)) = (name, bytes) else {
            self.sources.incomplete = true;
            return None;
        };
        let at = self.sources.files.len();
        let file = File::new(name.to_owned(), &bytes, true);
        let is_once = has_words(&file.text.bytes, &["pragma", "once"]);
        self.on_disk.insert(if is_once { once } else { here }, at);
        self.sources.files.push(file);
        Some(at)
    }
}

/// The name of a header in memory, with `/` between its parts and no `.` or `..` that can go.
pub(crate) fn plain_name(path: &Path) -> String {
    let (path, mut parts) = (path.to_string_lossy(), Vec::new());
    for part in path.split(['/', '\\']) {
        match (part, parts.last()) {
            (".", _) => {}
            ("..", Some(&last)) if last != ".." => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
