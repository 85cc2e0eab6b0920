//! Times the readers on modules of 5 and 50 MB, or on the files that are named.

use std::time::Instant;

fn ptx(bytes: usize, head: &str, piece: impl Fn(usize) -> String, tail: &str) -> Vec<u8> {
    let mut text = format!(".version 8.0\n.target sm_50\n{head}");
    for index in 0.. {
        if text.len() >= bytes {
            break;
        }
        text += &piece(index);
    }
    (text + tail).into()
}

/// A cubin that is all kernel symbols.
fn cubin(bytes: usize) -> Vec<u8> {
    let (mut names, mut symbols) = (vec![0], Vec::new());
    while names.len() + symbols.len() < bytes {
        symbols.extend((names.len() as u32).to_le_bytes());
        symbols.extend([2, 0x10, 1, 0].into_iter().chain([0; 16]));
        names.extend(format!("_Z9k{:08}Pfi\0", symbols.len()).bytes());
    }
    let (names_at, count) = (64 * 4, names.len() as u64);
    let words: [[u64; 8]; 4] = [
        [0x0001_0102_464c_457f, 0, 190 << 16, 0, 0, 64, 0, (64 << 16) | (3 << 32) | (1 << 48)],
        [0; 8],
        [3 << 32, 0, 0, names_at, count, 0, 0, 0],
        [2 << 32, 0, 0, names_at + count, symbols.len() as u64, 1, 0, 24],
    ];
    words
        .as_flattened()
        .iter()
        .flat_map(|word| word.to_le_bytes())
        .chain(names)
        .chain(symbols)
        .collect()
}

fn time(name: &str, bytes: &[u8]) {
    let is_text = bytes.first().is_some_and(|first| b"./".contains(first));
    let read = if is_text { cuda_tex_fuzz::ptx } else { cuda_tex_fuzz::binary };
    let start = Instant::now();
    let module = read(bytes);
    let read = start.elapsed().as_secs_f64();
    let symbols = module.map(cuda_tex_fuzz::Module::look_up);
    let (size, rest) = (bytes.len() as f64 / 1e6, start.elapsed().as_secs_f64() - read);
    println!("{name:20} {size:4.1} MB read in {read:.3} s, {symbols:?} names in {rest:.3} s");
}

fn main() -> std::io::Result<()> {
    for path in std::env::args().skip(1) {
        time(&path, &std::fs::read(&path)?);
    }
    if std::env::args().len() > 1 {
        return Ok(());
    }
    for bytes in [5_000_000, 50_000_000] {
        let instruction = |i| format!("ld.const.f32 %f{i}, [taps+4];\n");
        time("one long kernel", &ptx(bytes, ".const .f32 taps[2]; .entry k() {", instruction, "}"));
        time(
            "one large table",
            &ptx(bytes, ".global .b8 table[] = {", |i| format!("{}, ", i % 256), "0};"),
        );
        let call = |i| format!(".func f{}() {{ call f{i}; }}\n", i + 1);
        let start = ".func f1(); .entry k() { call f1; }";
        time("a chain of calls", &ptx(bytes, start, call, ""));
        let kernel = |i| format!(".entry _Z9k{i:08}Pfi(.param .u64 a, .param .u32 b) {{ ret; }}\n");
        time("many kernels", &ptx(bytes, "", kernel, ""));
        time("nested braces", &ptx(bytes, ".entry k()", |_| "{".repeat(64), ""));
        time("a cubin of symbols", &cubin(bytes));
    }
    Ok(())
}
