// What nvcc gives every file, through the headers that it includes unasked, and NVRTC does not.
#ifndef CUDA_TEX_NO_PRELUDE

// NVRTC refuses a function that is only `__host__`. Unmarked, it is device code that nothing calls.
#undef __host__
#define __host__

#ifndef CUDART_VERSION
#define CUDART_VERSION (__CUDACC_VER_MAJOR__ * 1000 + __CUDACC_VER_MINOR__ * 10)
#endif

// libcu++, and many kernel files, define the macros below again with other spellings.
#pragma nv_diag_suppress 47

#include <cuda_tex/types.h>
#include <cuda_tex/limits.h>
#include <cuda_tex/math.h>

#endif
