//! What a compiler's log says about the cause of a failure, and what to do about it.

use crate::source::Sources;

/// What a log says of a program that defines `atomicAdd` of a double for itself.
pub(crate) const OWN_ATOMIC_ADD: &str = "\"atomicAdd(double *, double)\"";

/// What a log says of code that was right until C++17.
pub(crate) const BEFORE_CPP17: &[&str] = &[
    "dynamic exception specifications",
    "\"register\" storage class is not allowed",
    "incrementing a bool value is not allowed",
    "\"byte\" is ambiguous",
    "\"size\" is ambiguous",
    "\"data\" is ambiguous",
];

/// The names that a log calls undefined.
pub(crate) fn undefined_names(log: &str) -> impl Iterator<Item = &str> {
    log.lines()
        .filter_map(|line| line.split_once("identifier \"")?.1.strip_suffix("\" is undefined"))
}

/// Whether the source launches a kernel, or calls or names something else of the runtime API.
pub(crate) fn calls_the_runtime(log: &str) -> bool {
    let is_runtime = |name: &str| {
        name.strip_prefix("cuda").is_some_and(|rest| rest.starts_with(char::is_uppercase))
    };
    log.contains("device-side kernel launch")
        || log.contains("extern function '__cuda")
        || log.contains("extern function 'cuda")
        || undefined_names(log).any(is_runtime)
}

/// Whether NVRTC failed on something that only a host compiler has.
pub(crate) fn is_host_code(log: &str, sources: &Sources) -> bool {
    const HEADERS: &str = "ctype.h errno.h fcntl.h fenv.h getopt.h inttypes.h locale.h malloc.h mpi.h omp.h \
        pthread.h setjmp.h signal.h stdarg.h strings.h wchar.h windows.h complex.h dlfcn.h \
        cuda_gl_interop.h cublas.h cublas_v2.h cufft.h curand.h cusparse.h npp.h";
    const FOLDERS: [&str; 5] = ["sys/", "bits/", "GL/", "thrust/", "boost/"];
    const NAMES: &str = "FILE fopen fclose fread fwrite fprintf stderr stdout exit abort atoi atof rand srand \
        calloc realloc puts strcmp strlen sprintf snprintf gettimeofday cout cerr endl string vector";
    let among = |list: &str, name: &str| list.split_whitespace().any(|known| known == name);
    // The C++ library's headers have no suffix.
    let is_standard = |header: &str| {
        !header.contains(['.', '/']) && !sources.have_words(&["include", &format!("\"{header}\"")])
    };
    let is_hosts = |header: &str| {
        among(HEADERS, header)
            || is_standard(header)
            || FOLDERS.iter().any(|folder| header.starts_with(folder))
    };
    let missing =
        log.lines().filter_map(|line| line.split_once("open source file \"")?.1.split('"').next());
    calls_the_runtime(log)
        || missing.into_iter().any(is_hosts)
        || undefined_names(log).any(|name| among(NAMES, name))
        || log.contains("namespace \"std\" has no member")
        || (sources.have_words(&["int", "main", "("]) && !sources.have_words(&["__CUDACC_RTC__"]))
}

/// The first error of a log, with the lines that show its place.
pub(crate) fn first_error(log: &str) -> String {
    let mut lines =
        log.lines().skip_while(|line| !line.contains("error:") && !line.contains("error #"));
    let first = lines.next().unwrap_or(log);
    let shown = lines.take_while(|line| line.starts_with(' '));
    [first].into_iter().chain(shown).collect::<Vec<_>>().join("\n")
}

/// What to do if a log shows names that CUDA has removed.
pub(crate) fn help_with_old_names(log: &str) -> &'static str {
    const SIGNS: &[&str] = &[
        "texture is not a template",
        "surface is not a template",
        "cuda_texture_types.h: No such",
        "texture_fetch_functions.h: No such",
        "\"atomicAdd(double *, double)\" has already been defined",
        "\"cudaBindTexture",
        "\"cudaThreadSynchronize\"",
        "\"cudaThreadExit\"",
        "\"__shfl\"",
        "\"__shfl_up\"",
        "\"__shfl_down\"",
        "\"__shfl_xor\"",
        "\"saturate\" is undefined",
        "\"mul24\" is undefined",
        "\"int_as_float\" is undefined",
        "\"float_as_int\" is undefined",
    ];
    if SIGNS.iter().any(|sign| log.contains(sign)) {
        "\nhelp: CUDA has removed `texture<>`, `surface<>` and other old names; \
         `Program::legacy_textures()` brings them back"
    } else {
        ""
    }
}

/// What to do about the errors whose cure is not in the source.
pub(crate) fn help(log: &str) -> String {
    const HELP: [(&[&str], &str); 8] = [
        (
            &["without '.sync'"],
            "this GPU has only the `_sync` warp functions; `Program::legacy_textures()` maps `__any`, `__all`, \
             `__ballot` and `__shfl` to them, but not `any`, `all`, `ballot` or inline PTX",
        ),
        (
            &["open source file", "No such file or directory\n"],
            "add the header's folder with `Program::include_dir`, or its text with `Program::header`; one that \
             nothing needs can be given as empty, and CUDA_HOME locates the toolkit's",
        ),
        (
            &["cuda_tex/types.h"],
            "`define(\"CUDA_TEX_NO_PRELUDE\", \"\")` leaves out the names that nvcc would have declared",
        ),
        (
            &["Unresolved extern"],
            "add the source that defines it with `Program::file`; or compile with `option(\"-rdc=true\")`, and \
             give the result and the rest to `Context::link`",
        ),
        (
            &[
                "Failed to preprocess host compiler properties",
                "Cannot find compiler",
                "unsupported GNU version",
            ],
            "nvcc needs a host compiler that it supports; install one, and name it with `option(\"-ccbin=g++-12\")` \
             if it is not the usual one",
        ),
        (
            &["is undefined in device code", "memory qualifier on data member"],
            "if that is a `texture<>` or a `surface<>`, declare it outside any class, with `__constant__` before it",
        ),
        (
            &["Unsupported gpu architecture", "invalid value for --gpu-architecture"],
            "this compiler has no such target; leave out any `-arch` option, since `load` picks the device's",
        ),
        (BEFORE_CPP17, "C++17 broke this; `option(\"-std=c++14\")` allows it"),
    ];
    let fitting = HELP.iter().filter(|(signs, _)| signs.iter().any(|sign| log.contains(sign)));
    let others: String = fitting.map(|(_, help)| format!("\nhelp: {help}")).collect();
    [help_with_old_names(log), &others].concat()
}
