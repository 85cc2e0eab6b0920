//! What the host's preprocessor says of the files that it reads.

use std::collections::BTreeSet;
use std::path::PathBuf;

/// The files that preprocessed text came from, by its `# 1 "name"` and `#line 1 "name"` lines.
/// `None` if some name is not UTF-8.
pub(super) fn files(preprocessed: &[u8]) -> Option<BTreeSet<PathBuf>> {
    let name_in = |line| {
        let rest =
            <[u8]>::strip_prefix(line, b"# 1 \"").or_else(|| line.strip_prefix(b"#line 1 \""))?;
        Some(&rest[..rest.iter().rposition(|&byte| byte == b'"')?])
    };
    let names = preprocessed.split(|&byte| byte == b'\n').filter_map(name_in);
    names.map(|name| Some(String::from_utf8(unescaped(name)).ok()?.into())).collect()
}

fn unescaped(mut text: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    loop {
        let (byte, length) = match *text {
            [] => return bytes,
            [b'\\', a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', ..] => {
                ((a & 7) << 6 | (b & 7) << 3 | c & 7, 4)
            }
            [b'\\', b'n', ..] => (b'\n', 2),
            [b'\\', byte, ..] => (byte, 2),
            [byte, ..] => (byte, 1),
        };
        bytes.push(byte);
        text = &text[length..];
    }
}

/// The folders that `-v` lists as searched, and those that it would search if they existed.
pub(super) fn folders(log: &str) -> Vec<PathBuf> {
    let (before, list) = log.split_once("search starts here:").unwrap_or_default();
    let absent = before.lines().filter_map(|line| {
        line.strip_prefix("ignoring nonexistent directory \"")?.strip_suffix('"')
    });
    let list = list.lines().take_while(|line| !line.starts_with("End of search list"));
    let all = list.filter_map(|line| line.strip_prefix(' ')).chain(absent).map(PathBuf::from);
    all.filter(|folder| folder.is_absolute()).collect()
}
