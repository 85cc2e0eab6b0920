//! The headers that real kernel files include and NVRTC does not have.

/// The text of `cuda_tex_legacy.h`, which gives `texture<>` and `surface<>` back to CUDA 12 and
/// later. A build script that runs nvcc can write it out and pass it with `-include`.
pub const LEGACY_TEXTURES_HEADER: &str = include_str!("../include/cuda_tex_legacy.h");

pub(super) const PRELUDE: &str = "cuda_tex/prelude.h";
pub(super) const PROBE: &str = "cuda_tex/probe.h";
pub(super) const DEFINES: &str = "cuda_tex/defines.h";
pub(super) const LEGACY: &str = "cuda_tex_legacy.h";

/// Each text, after the names that it answers to.
const HEADERS: [(&str, &str); 13] = [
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
         surface_types.h cuda_texture_types.h cuda_surface_types.h texture_fetch_functions.h \
         surface_functions.h texture_indirect_functions.h surface_indirect_functions.h",
        "",
    ),
    // Device code can use nothing in these, but files often include them all the same.
    (
        "iostream iomanip fstream sstream string vector unistd.h sys/time.h cuda_profiler_api.h",
        "namespace std {}\n",
    ),
];

/// The name and text of each header. `cuda.h` is among them only where no toolkit has the real one.
pub(super) fn built_in(has_toolkit: bool) -> impl Iterator<Item = (&'static str, &'static str)> {
    let named =
        HEADERS.iter().flat_map(|&(names, text)| names.split(' ').map(move |name| (name, text)));
    named.chain(
        (!has_toolkit)
            .then_some(("cuda.h", "#include <stdint.h>\n#define CUDA_VERSION CUDART_VERSION\n")),
    )
}
