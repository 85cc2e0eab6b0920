//! The cache of compiled results.

use std::fs;
use std::path::PathBuf;

use cuda_tex::{Program, Result};

use crate::support::Outcome;
use crate::tools::{Compiler, Folder, NVCC, with_each_compiler};

const SOURCE: &str = "#include \"value.h\"\n__device__ int value = VALUE;";

fn program(folder: &Folder) -> Program {
    let program = Program::from_file(folder.path("src/k.cu")).cache_dir(folder.path("cache"));
    program.include_dir(folder.path("first")).include_dir(folder.path("second"))
}

/// The value that the program gives its variable, and whether that came from the cache.
fn compile(program: &Program) -> Result<(u32, bool)> {
    let compiled = program.compile("compute_75")?;
    let value = compiled.ptx().split_once("value = ").and_then(|(_, rest)| rest.split_once(';'));
    Ok((value.unwrap().0.parse().unwrap(), compiled.was_cached()))
}

/// Checks that the program is compiled to `value`, and is then fetched.
#[track_caller]
fn recompiles(program: &Program, value: u32) {
    assert_eq!([(); 2].map(|()| compile(program).unwrap()), [(value, false), (value, true)]);
}

fn entries(folder: &Folder) -> Vec<PathBuf> {
    fs::read_dir(folder.path("cache")).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn whatever_changes_the_result_changes_the_entry(compiler: Compiler) -> Outcome {
    let folder = Folder::with(&[("src/k.cu", SOURCE), ("second/value.h", "#define VALUE 1")]);
    let program = compiler(program(&folder));
    recompiles(&program, 1);
    folder.write("src/other.txt", "");
    folder.write("second/value.h", "#define VALUE 1");
    assert_eq!(compile(&program)?, (1, true));

    for (file, value) in [("second/value.h", 2), ("first/value.h", 3), ("src/value.h", 4)] {
        folder.write(file, format!("#define VALUE {value}"));
        recompiles(&program, value);
    }
    folder.write("src/value.h", "#if __has_include(<flag.h>)\n#define VALUE 5\n#elif !defined VALUE\n#define VALUE 6\n#endif");
    recompiles(&program, 6);
    recompiles(&program.clone().define("VALUE", 7), 7);
    recompiles(&program.clone().option("-DVALUE=8"), 8);
    recompiles(&program.clone().option("--use_fast_math"), 6);
    recompiles(&program.clone().header("value.h", "#define VALUE 9"), 9);
    assert!(!program.compile("compute_80")?.was_cached());
    assert_eq!(compile(&program.clone().no_cache())?, (6, false));
    folder.write("second/flag.h", "");
    recompiles(&program, 5);
    Ok(())
}

fn headers_that_only_the_compiler_reads_count_too(compiler: Compiler) -> Outcome {
    // A folder with this header passes for a toolkit's, in which NVIDIA's files are left to the compiler.
    let files = [
        ("src/k.cu", SOURCE),
        ("second/cuda_fp16.h", ""),
        ("second/value.h", "// NVIDIA\n#include <inner/most.h>"),
    ];
    let folder = Folder::with(&files);
    let program = compiler(program(&folder));
    for (file, value) in
        [("second/inner/most.h", 1), ("second/inner/most.h", 2), ("first/inner/most.h", 3)]
    {
        let modified = fs::metadata(folder.path(file)).and_then(|file| file.modified());
        folder.write(file, format!("#define VALUE {value}"));
        if let Ok(modified) = modified {
            fs::File::options().write(true).open(folder.path(file))?.set_modified(modified)?;
        }
        recompiles(&program, value);
    }
    Ok(())
}

fn an_include_that_a_macro_spells_is_never_stale(compiler: Compiler) -> Outcome {
    let source = "#define NAME \"value.h\"\n#include NAME\n__device__ int value = VALUE;";
    let folder = Folder::with(&[("src/k.cu", source)]);
    let program = compiler(program(&folder));
    for (value, file) in
        (1..).zip(["second/value.h", "second/value.h", "first/value.h", "src/value.h"])
    {
        folder.write(file, format!("#define VALUE {value}"));
        assert_eq!(compile(&program)?, (value, false));
    }
    Ok(())
}

with_each_compiler!(whatever_changes_the_result_changes_the_entry headers_that_only_the_compiler_reads_count_too an_include_that_a_macro_spells_is_never_stale);

#[test]
#[ignore = "needs nvcc"]
fn nvcc_notices_a_header_that_shadows_the_systems() -> Outcome {
    let folder = Folder::with(&[(
        "src/k.cu",
        "#ifndef VALUE\n#define VALUE 1\n#endif\n__device__ int value = VALUE;",
    )]);
    let program = NVCC(program(&folder));
    recompiles(&program, 1);
    folder.write("first/assert.h", "#include_next <assert.h>\n#define VALUE 2");
    recompiles(&program, 2);
    Ok(())
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_the_toolkits_headers_are_cached_and_can_be_shadowed() -> Outcome {
    let source =
        "#include <cooperative_groups.h>\n#include <cuda_fp16.h>\n__device__ int value = 1;";
    let folder = Folder::with(&[("src/k.cu", source)]);
    recompiles(&program(&folder), 1);
    folder.write("first/nv/target", "#error shadowed");
    crate::support::refused(compile(&program(&folder)), &["shadowed"]);
    Ok(())
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_a_damaged_entry_is_compiled_again() -> Outcome {
    let folder = Folder::with(&[("src/k.cu", SOURCE), ("src/value.h", "#define VALUE 1")]);
    let program = program(&folder);
    recompiles(&program, 1);
    let damages: [fn(&mut Vec<u8>); 4] = [
        Vec::clear,
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| bytes.push(0),
        |bytes| *bytes.iter_mut().nth_back(20).unwrap() ^= 1,
    ];
    for damage in damages {
        for entry in entries(&folder) {
            let mut bytes = fs::read(&entry)?;
            damage(&mut bytes);
            fs::write(entry, bytes)?;
        }
        recompiles(&program, 1);
    }
    Ok(())
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_a_cache_that_cannot_be_written_is_no_error() -> Outcome {
    let folder = Folder::with(&[
        ("src/k.cu", SOURCE),
        ("src/value.h", "#define VALUE 1"),
        ("cache", "a file"),
    ]);
    assert_eq!([compile(&program(&folder))?, compile(&program(&folder))?], [(1, false); 2]);
    Ok(())
}

#[cfg(unix)]
#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_the_cache_is_the_users_own() -> Outcome {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::with(&[("src/k.cu", SOURCE), ("src/value.h", "#define VALUE 1")]);
    recompiles(&program(&folder), 1);
    assert_eq!(fs::metadata(folder.path("cache"))?.permissions().mode() & 0o777, 0o700);
    for entry in entries(&folder) {
        fs::set_permissions(entry, fs::Permissions::from_mode(0o666))?;
    }
    recompiles(&program(&folder), 1);
    Ok(())
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_a_source_that_tells_the_time_is_not_kept() -> Outcome {
    let folder =
        Folder::with(&[("src/k.cu", "__device__ char at[] = __TIME__; __device__ int value = 1;")]);
    assert_eq!([compile(&program(&folder))?, compile(&program(&folder))?], [(1, false); 2]);
    Ok(())
}
