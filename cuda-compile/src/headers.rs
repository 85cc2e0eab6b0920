//! The headers that real files include, and that a compiler does not have.

/// The text of `cuda_tex_legacy.h`, which gives `texture<>` and `surface<>` back to CUDA 12 and
/// later. A build script that runs nvcc can write it out and pass it with `-include`.
pub const LEGACY_TEXTURES_HEADER: &str = include_str!("../include/cuda_tex_legacy.h");

pub(super) const PRELUDE: &str = "cuda_tex/prelude.h";
pub(super) const PROBE: &str = "cuda_tex/probe.h";
pub(super) const PREAMBLE: &str = "cuda_tex/preamble.h";
const LEGACY: &str = "cuda_tex_legacy.h";

/// The header's keywords are not needed, since each reference is marked where it is declared.
pub(super) const LEGACY_PREAMBLE: &str =
    "#define CUDA_TEX_NO_KEYWORDS\n#include <cuda_tex_legacy.h>\n";

/// The headers that CUDA has removed. `cuda_runtime.h` and the legacy header have all that is left
/// of them.
const REMOVED: &str = "cuda_texture_types.h cuda_surface_types.h texture_fetch_functions.h surface_functions.h \
    sm_11_atomic_functions.h sm_12_atomic_functions.h sm_13_double_functions.h math_functions_dbl_ptx3.h \
    device_functions_decls.h device_functions.hpp math_functions.hpp texture_fetch_functions.hpp";

/// Each text, after the names that it answers to.
const HEADERS: [(&str, &str); 14] = [
    (PRELUDE, include_str!("headers/prelude.h")),
    (PROBE, include_str!("headers/probe.h")),
    (LEGACY, LEGACY_TEXTURES_HEADER),
    (
        "cuda_tex/types.h sys/types.h stddef.h cstddef stdlib.h cstdlib",
        include_str!("headers/types.h"),
    ),
    ("stdint.h cstdint inttypes.h cinttypes", include_str!("headers/stdint.h")),
    ("cuda_tex/limits.h limits.h climits", include_str!("headers/limits.h")),
    ("cuda_tex/math.h math.h cmath", include_str!("headers/math.h")),
    ("float.h cfloat", include_str!("headers/float.h")),
    ("algorithm", include_str!("headers/algorithm.h")),
    (
        "limits",
        "#include <cuda/std/limits>\nnamespace std { using ::cuda::std::numeric_limits; }\n",
    ),
    (
        "type_traits",
        "#include <cuda/std/type_traits>\nnamespace std { using namespace ::cuda::std; }\n",
    ),
    // NVRTC declares the device side of these by itself.
    (
        "assert.h cassert stdio.h cstdio string.h cstring memory.h stdbool.h time.h ctime utility \
         cuda_runtime.h cuda_runtime_api.h driver_functions.h builtin_types.h driver_types.h device_types.h \
         host_defines.h device_launch_parameters.h device_functions.h device_atomic_functions.h \
         math_functions.h vector_types.h vector_functions.h channel_descriptor.h texture_types.h \
         surface_types.h texture_indirect_functions.h surface_indirect_functions.h",
        "",
    ),
    (REMOVED, ""),
    // Device code can use nothing in these, but files often include them all the same.
    (
        "iostream iomanip fstream sstream string vector unistd.h sys/time.h cuda_profiler_api.h",
        "namespace std {}\n",
    ),
];

/// The name and text of each header for NVRTC. `cuda.h` is among them only where no toolkit has the
/// real one.
pub(super) fn built_in(has_toolkit: bool) -> impl Iterator<Item = (&'static str, &'static str)> {
    let named =
        HEADERS.iter().flat_map(|&(names, text)| names.split(' ').map(move |name| (name, text)));
    named.chain(
        (!has_toolkit)
            .then_some(("cuda.h", "#include <stdint.h>\n#define CUDA_VERSION CUDART_VERSION\n")),
    )
}

/// The same for nvcc, which has the standard headers.
pub(super) fn for_nvcc(legacy: bool) -> impl Iterator<Item = (&'static str, &'static str)> {
    built_in(true).filter(move |&(name, _)| {
        name == PROBE || name == LEGACY || (legacy && REMOVED.split(' ').any(|it| it == name))
    })
}

/// All the headers, for a key.
pub(super) fn texts() -> &'static [(&'static str, &'static str)] {
    &HEADERS
}

/// Whether a name is one of the types or macros of `<stdint.h>`.
pub(super) fn is_in_stdint(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let Some(rest) = name.trim_start_matches('u').strip_prefix("int") else {
        return name == "size_max";
    };
    ["_t", "_min", "_max", "_c"].iter().any(|end| rest.ends_with(end))
}
