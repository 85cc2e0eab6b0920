//! Finds the user's own headers, as a C compiler would.
//!
//! Left to itself, NVRTC refuses a header that starts with a byte-order mark, prefers a built-in
//! header to the user's file of that name, and finds a header in memory only by the exact spelling
//! that it was given. So each header is found and read here, and the `#include` that names it is
//! pointed at its full name. No other text changes, and no line moves. An include that is not found
//! here, or that a macro spells, is NVRTC's to find.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use cuda_ptx::plain_text;

/// A source or a header.
#[derive(Clone, Debug)]
pub(super) struct Text {
    /// What the compiler calls it. For a file, that is its absolute path.
    pub name: String,
    pub bytes: Vec<u8>,
}

pub(super) struct Includes<'a> {
    given: &'a BTreeMap<String, Vec<u8>>,
    folders: &'a [PathBuf],
    /// The name under which each file was first met, so that `#pragma once` sees one file.
    names: HashMap<PathBuf, String>,
    pending: Vec<Text>,
}

/// A source and its headers, ready for NVRTC.
pub(super) struct Resolved {
    pub source: Text,
    pub headers: Vec<Text>,
    /// The headers that were read from disk.
    pub files: Vec<PathBuf>,
}

impl<'a> Includes<'a> {
    /// `given` are the headers in memory, and `folders` are absolute.
    pub fn resolve(
        source: &Text,
        given: &'a BTreeMap<String, Vec<u8>>,
        folders: &'a [PathBuf],
    ) -> Resolved {
        let pending = given
            .iter()
            .map(|(name, bytes)| Text { name: name.clone(), bytes: bytes.clone() })
            .collect();
        let mut includes = Self { given, folders, names: HashMap::new(), pending };
        let (source, mut headers) = (includes.point(source), Vec::new());
        while let Some(header) = includes.pending.pop() {
            headers.push(includes.point(&header));
        }
        Resolved {
            source,
            headers,
            files: includes.names.into_values().map(PathBuf::from).collect(),
        }
    }

    /// `text` with each include that can be found spelled in full.
    fn point(&mut self, text: &Text) -> Text {
        let mut bytes = Vec::with_capacity(text.bytes.len());
        for line in plain_text(&text.bytes).split_inclusive(|&byte| byte == b'\n') {
            let found = include_in(line).and_then(|at| {
                let spelled = str::from_utf8(&line[at.start + 1..at.end - 1]).ok()?;
                let beside = Path::new(&text.name).parent().filter(|_| line[at.start] == b'"');
                Some((at, self.find(&spelled.replace('\\', "/"), beside)?))
            });
            match found {
                Some((at, name)) => bytes.extend(
                    [&line[..at.start], b"\"", name.as_bytes(), b"\"", &line[at.end..]].concat(),
                ),
                None => bytes.extend(line),
            }
        }
        Text { name: text.name.clone(), bytes }
    }

    /// The full name of a header. A quoted include looks `beside` the file that it is in first.
    fn find(&mut self, spelled: &str, beside: Option<&Path>) -> Option<String> {
        let near = beside.map(|folder| folder.join(spelled));
        let in_memory =
            near.iter().map(|path| plain_name(path)).chain([plain_name(Path::new(spelled))]);
        if let Some(name) = in_memory.into_iter().find(|name| self.given.contains_key(name)) {
            return Some(name);
        }
        let mut on_disk =
            near.into_iter().chain(self.folders.iter().map(|folder| folder.join(spelled)));
        let path = on_disk.find(|path| path.is_absolute() && path.is_file())?;
        let identity = fs::canonicalize(&path).ok()?;
        if !self.names.contains_key(&identity) {
            let name = path.to_str().filter(|name| !name.contains(['"', '\n']))?.to_owned();
            // It may be in a branch that is never taken, so a fault in it is the compiler's to
            // report.
            let bytes = fs::read(&path).ok().filter(|bytes| !bytes.contains(&0))?;
            self.names.insert(identity.clone(), name.clone());
            self.pending.push(Text { name, bytes });
        }
        self.names.get(&identity).cloned()
    }
}

/// The name of a header in memory, with `/` between its parts and no `.` or `..` that can go.
pub(super) fn plain_name(path: &Path) -> String {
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

/// Where the name in an `#include` line is, with its quotes or angle brackets.
fn include_in(line: &[u8]) -> Option<Range<usize>> {
    let rest = line.trim_ascii_start().strip_prefix(b"#")?.trim_ascii_start();
    let rest = rest.strip_prefix(b"include")?.trim_ascii_start();
    let close = match rest.first()? {
        b'"' => b'"',
        b'<' => b'>',
        _ => return None,
    };
    let start = line.len() - rest.len();
    Some(start..start + 2 + rest[1..].iter().position(|&byte| byte == close)?)
}
