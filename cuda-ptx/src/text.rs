//! Source text as people save it.

/// Text as NVIDIA's compilers need it: with no byte-order mark, and no line that ends in CR alone.
pub fn plain_text(text: &[u8]) -> Vec<u8> {
    let mut text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).to_vec();
    if text.contains(&b'\r') {
        for at in 0..text.len() {
            if text[at] == b'\r' && text.get(at + 1) != Some(&b'\n') {
                text[at] = b'\n';
            }
        }
    }
    text
}
