//! Source text as people save it, and what can be told of PTX without parsing it.

/// Text as NVIDIA's compilers need it: with no byte-order mark, and no line that ends in CR alone.
pub fn plain_text(text: &[u8]) -> Vec<u8> {
    let mut text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).to_vec();
    if memchr::memchr(b'\r', &text).is_some() {
        for at in 0..text.len() {
            if text[at] == b'\r' && text.get(at + 1) != Some(&b'\n') {
                text[at] = b'\n';
            }
        }
    }
    text
}

/// PTX as the assembler needs it, which refuses other characters even in comments and file names.
pub fn ascii_text(text: &[u8]) -> String {
    let mut text = plain_text(text);
    if !text.is_ascii() {
        text.iter_mut().filter(|byte| !byte.is_ascii()).for_each(|byte| *byte = b'?');
    }
    String::from_utf8(text).expect("it is ASCII")
}

/// The version of CUDA, major then minor, that the head of some PTX or `nvcc --version` states.
pub fn cuda_release(text: &str) -> Option<(u32, u32)> {
    let (version, _) = text.split_once("Cuda compilation tools, release ")?.1.split_once(',')?;
    let (major, minor) = version.split_once('.')?;
    Some((major.parse::<u8>().ok()?.into(), minor.parse::<u8>().ok()?.into()))
}

/// Whether PTX calls a function of `libcudadevrt.a`, as a kernel that launches a kernel does.
pub fn needs_device_runtime(ptx: &str) -> bool {
    let is_runtime = |word: &str| {
        let rest = word.trim_start_matches('_').strip_prefix("cuda");
        // The driver itself has the functions of graphs.
        rest.is_some_and(|rest| rest.starts_with(char::is_uppercase) && !rest.contains("Graph"))
    };
    lines_after(ptx, ".extern .func").any(|line| line.split([' ', ')']).any(is_runtime))
}

/// The rest of each line that starts with `prefix`.
pub(crate) fn lines_after<'a>(text: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    let starts = memchr::memmem::find_iter(text.as_bytes(), prefix);
    let starts = starts.filter(|&at| at == 0 || text.as_bytes()[at - 1] == b'\n');
    starts.filter_map(|at| text[at + prefix.len()..].lines().next())
}
