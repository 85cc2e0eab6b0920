//! No PTX makes the fake panic, run for ever or take all memory.

use cuda_tex::fake::{Gpu, Settings};
use cuda_tex::{Grid, Result};
use fastrand::Rng;

use crate::launch::{kernels, launch};
use crate::support::{refused, setting};

fn small_machine() -> Gpu {
    Gpu::with(Settings::new().kernel_steps(100_000).kernel_memory_bytes(32 << 20))
}

fn run(declarations: &str, body: &str) -> Result<()> {
    let text = format!(
        ".version 8.0 .target sm_70 {declarations} .entry k() {{ .reg .b64 %a<9>; {body} }}"
    );
    let stream = small_machine().context()?.stream()?;
    // SAFETY: it is the fake.
    unsafe {
        stream.context().load_ptx(text)?.kernel("k")?.launch(&stream, Grid::new([2], [64]), ())
    }?;
    stream.synchronize()
}

#[test]
#[cfg_attr(miri, ignore = "too large")]
fn what_is_absurdly_large_is_refused_or_costs_nothing() {
    run("", ".reg .b32 %r<4000000000>; .local .b8 unused[4000000000]; mov.b32 %r3999999999, 1;")
        .unwrap();
    refused(run("", ".local .b8 x[600000]; mov.u64 %a1, x;"), &["524288 bytes of local memory"]);
    refused(
        run(".shared .b8 x[1000000];", "mov.u64 %a1, x;"),
        &["more shared memory than any GPU"],
    );
    refused(run(".shared .b8 x[50000];", "mov.u64 %a1, x;"), &["shared memory"]);
    refused(run("", &format!("{}{}", "{".repeat(10_000), "}".repeat(10_000))), &["nested braces"]);
    refused(run("", &format!("mov.u64 %a1, {}1;", "(".repeat(100_000))), &["expected a value"]);
    refused(run("", "again: bra again;"), &["still running after 100000 steps"]);
    let recursive = ".func f() { .local .b8 x[100]; st.local.b8 [x], 0; call f; }";
    refused(run(recursive, "call f;"), &["overflows its stack"]);
    let stride = "mov.u64 %a1, x; again: st.global.b8 [%a1], 0; add.u64 %a1, %a1, 4096; bra again;";
    refused(run(".global .b8 x[4000000000];", stride), &["`Settings::kernel_memory_bytes`"]);
}

/// Changes a few words of `text` to others from it, or to numbers at an edge.
fn mutate(text: &str, start: usize, random: &mut Rng) -> String {
    let (head, body) = text.split_at(start);
    let mut words =
        Vec::from_iter(body.split_inclusive(|c: char| !c.is_alphanumeric() && !"%_$".contains(c)));
    let end = words.iter().position(|word| *word == "entry ").unwrap_or(words.len());
    for _ in 0..random.usize(1..4) {
        let at = random.usize(..end);
        let alike = |word: &&str| {
            word.chars().last() == words[at].chars().last()
                && word.starts_with('%') == words[at].starts_with('%')
        };
        let edges =
            ["0,", "-1;", "4294967296;", "9223372036854775807]", "{", "b128 ", "v8.", "_,", ""];
        words[at] = match random.u8(..6) {
            0 => edges[random.usize(..edges.len())],
            _ => (0..200).map(|_| words[random.usize(..words.len())]).find(alike).unwrap_or(""),
        };
    }
    [head, &words.concat()].concat()
}

#[test]
#[cfg_attr(miri, ignore = "too large")]
fn damaged_kernels_run_or_give_errors() {
    let mut random = Rng::with_seed(setting("CUDA_TEX_TEST_SEED", 1));
    let modules = [
        (include_str!("cu/bugs.cu"), include_str!("cu/bugs.ptx")),
        (include_str!("cu/correct.cu"), include_str!("cu/correct.ptx")),
        (include_str!("cu/output.cu"), include_str!("cu/output.ptx")),
    ];
    let all = Vec::from_iter(
        modules.iter().flat_map(|&(source, ptx)| kernels(source).map(move |name| (name, ptx))),
    );
    let (cases, mut ran) = (setting("CUDA_TEX_TEST_CASES", 200), 0);
    for _ in 0..cases {
        let (name, ptx) = all[random.usize(..all.len())];
        let start = ptx.find(&format!(".entry {name}(")).unwrap();
        let text = mutate(ptx, start + ptx[start..].find('{').unwrap(), &mut random);
        let gpu = small_machine();
        let context = gpu.context().unwrap();
        ran += u64::from(
            context.load_ptx(&text).and_then(|module| launch(&context, &module, name)).is_ok(),
        );
        assert!(
            gpu.violations().iter().all(|it| !it.message.contains("panicked")),
            "{name} of\n{text}"
        );
    }
    assert!(ran > cases / 20 && ran < cases, "{ran}");
}
