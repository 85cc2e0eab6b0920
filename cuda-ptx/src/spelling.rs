//! The many ways to spell one C++ name.

/// One spelling for all the ways to write a name: `f<const uint, 3u>` and
/// `f<unsigned int const, (unsigned int)3>` have the same key.
pub(super) fn key(name: &str) -> String {
    if name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') && plain(name) == name
    {
        return name.to_owned();
    }
    let is_word =
        |c: char| c.is_alphanumeric() || matches!(c, '_' | ':' | '$' | '-' | ' ' | '\t' | '\n');
    let name = name.replace("(void)", "()");
    let mut key = String::new();
    // Where the last parenthesis opened. It was a cast if a number follows it.
    let mut open = None;
    for piece in name.split_inclusive(|c| !is_word(c)) {
        let run = piece.trim_end_matches(|c| !is_word(c));
        let mut words: Vec<_> =
            run.split_whitespace().flat_map(|word| plain(word).split_whitespace()).collect();
        if words.contains(&"int")
            && words.iter().any(|word| matches!(*word, "unsigned" | "long" | "short"))
        {
            words.retain(|word| *word != "int");
        }
        words.sort_unstable();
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
    match word.trim_start_matches("::").trim_start_matches("std::") {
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
        _ => word.trim_start_matches("::"),
    }
}
