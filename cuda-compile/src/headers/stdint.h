#ifndef CUDA_TEX_STDINT_H
#define CUDA_TEX_STDINT_H

#include <cuda_tex/types.h>

typedef unsigned char uint8_t;
typedef unsigned short uint16_t;
typedef unsigned int uint32_t;
// libcu++ declares all these names again under NVRTC, so each must be the type that it chooses.
typedef long long int64_t, intptr_t, intmax_t;
typedef unsigned long long uint64_t, uintptr_t, uintmax_t;

#define CUDA_TEX_WIDTH(N)                                      \
    typedef int##N##_t int_least##N##_t, int_fast##N##_t;      \
    typedef uint##N##_t uint_least##N##_t, uint_fast##N##_t;   \
    namespace std {                                            \
    using ::int##N##_t;                                        \
    using ::uint##N##_t;                                       \
    }
CUDA_TEX_WIDTH(8)
CUDA_TEX_WIDTH(16)
CUDA_TEX_WIDTH(32)
CUDA_TEX_WIDTH(64)
#undef CUDA_TEX_WIDTH

namespace std {
using ::intptr_t;
using ::uintptr_t;
}

#ifndef INT8_MAX
#define INT8_MAX 127
#define INT16_MAX 32767
#define INT32_MAX 2147483647
#define INT64_MAX 9223372036854775807LL
#define INT8_MIN (-INT8_MAX - 1)
#define INT16_MIN (-INT16_MAX - 1)
#define INT32_MIN (-INT32_MAX - 1)
#define INT64_MIN (-INT64_MAX - 1)
#define UINT8_MAX 255
#define UINT16_MAX 65535
#define UINT32_MAX 4294967295U
#define UINT64_MAX 18446744073709551615ULL
#define SIZE_MAX UINT64_MAX
#define INT32_C(value) value
#define UINT32_C(value) value##U
#define INT64_C(value) value##LL
#define UINT64_C(value) value##ULL
#endif

#endif
