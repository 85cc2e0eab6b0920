// What kernel files take for granted under nvcc.

#include <assert.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <iostream>

#include <cuda.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>
#include "device_launch_parameters.h"

using namespace std;

typedef unsigned int uint;
typedef unsigned char uchar;

const float TAU = 2 * M_PI;
static const int OFFSETS[] = {1, 2};
inline int blocks_for(int n) { return (n + 255) / 256; }
__host__ void host_only() { printf("%d\n", blocks_for(OFFSETS[0])); }

inline __host__ __device__ float3 operator*(float3 a, float b) { return make_float3(a.x * b, a.y * b, a.z * b); }

struct Padded { uchar a; uint64_t b; };
static_assert(offsetof(Padded, b) == 8 && sizeof(ushort) == 2 && UINT32_MAX == UINT_MAX, "");
static_assert(CUDA_VERSION >= 12000 && CUDART_VERSION >= 12000, "");

__global__ void everyday(float* out, std::uint8_t two) {
    assert(two == 2);
    if (two != 2) printf("%u\n", uint(two));
    float values[] = {
        FLT_MAX, FLT_MIN, FLT_EPSILON, INFINITY, TAU, float(DBL_MAX / 1e300), float(isnan(NAN * two)),
        std::sqrt(8.0f * two), sqrt(8.0f * two), float(max(int(two), 3) + std::min<int>(two, INT_MAX)),
        __half2float(__float2half(two)), (make_float3(1, 2, 3) * two).z,
    };
    memcpy(out, values, sizeof values);
}
