// texture<> and surface<> references for CUDA 12 and later, built on texture and surface objects, and
// the other names of their time that CUDA has since removed.
//
// `Program::legacy_textures()` includes this for you. With nvcc, pass `-include cuda_tex_legacy.h`.
// The host stores a handle in each reference with `Module::bind_texture` or `bind_surface`. The old
// host calls are declared and not defined: a file that makes them compiles to PTX or a cubin, but does
// not link into a program.
//
// References had no `__device__` or `__constant__` before them, so the end of this file makes the
// words `texture` and `surface` carry one. Define CUDA_TEX_NO_KEYWORDS if the source uses either
// word for something else. Then, and for a reference declared through a typedef, nvcc needs
// `__constant__` written out; `Program` needs nothing.

#ifndef CUDA_TEX_LEGACY_H
#define CUDA_TEX_LEGACY_H
#ifdef __CUDACC__

// The settings that host code wrote before it bound a reference. Being static, they take no room.
struct textureReference {
#ifndef __CUDACC_RTC__
    static int normalized, sRGB, disableTrilinearOptimization;
    static cudaTextureFilterMode filterMode, mipmapFilterMode;
    static cudaTextureAddressMode addressMode[3];
    static cudaChannelFormatDesc channelDesc;
    static unsigned maxAnisotropy;
    static float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
#endif
};
struct surfaceReference {
#ifndef __CUDACC_RTC__
    static cudaChannelFormatDesc channelDesc;
#endif
};

namespace cuda_tex_legacy {

// What the host reads to check a binding. `reference.rs` in cuda-ptx has the same layout.
struct reference {
    // Mutable, so that the compiler does not take a const reference's handle to stay zero.
    mutable unsigned long long handle;
    unsigned long long magic;  // "cuda-tex"
    unsigned char dimensions;
    unsigned char kind;  // 'i', 'u' or 'f'; 0 for a surface
    unsigned char scalar_bytes, lanes, unit_float;
    unsigned char given;  // how many of the next three the declaration states
    unsigned char is_normalized, filter, address;

    __host__ __device__ constexpr reference(int dimensions_, int kind_ = 0, int scalar_bytes_ = 0,
                                            int lanes_ = 0, int unit_float_ = 0, int given_ = 0,
                                            int normalized_ = 0, int filter_ = 0, int address_ = 0)
        : handle(0), magic(0x7865742d61647563ull), dimensions(dimensions_), kind(kind_),
          scalar_bytes(scalar_bytes_), lanes(lanes_), unit_float(unit_float_), given(given_),
          is_normalized(normalized_ != 0), filter(filter_), address(address_) {}
};

// For each texel type: what it is made of, and what a fetch returns as unit floats or as a gather.
// Any other type can be declared, as it always could, but not fetched.
template <class Type_> struct texel {
    enum { kind = 'i', lanes = 1 };
    typedef void unit, gathered;
};

#define CUDA_TEX_TEXEL(Type_, KIND, LANES, UNIT, GATHERED) \
    template <> struct texel<Type_> {                      \
        enum { kind = KIND, lanes = LANES };               \
        typedef UNIT unit;                                 \
        typedef GATHERED gathered;                         \
    };
#define CUDA_TEX_TEXELS(SCALAR, VECTOR, KIND)             \
    CUDA_TEX_TEXEL(SCALAR, KIND, 1, float, VECTOR##4)     \
    CUDA_TEX_TEXEL(VECTOR##1, KIND, 1, float1, VECTOR##4) \
    CUDA_TEX_TEXEL(VECTOR##2, KIND, 2, float2, VECTOR##4) \
    CUDA_TEX_TEXEL(VECTOR##4, KIND, 4, float4, VECTOR##4)
CUDA_TEX_TEXEL(char, (char(-1) > 0 ? 'u' : 'i'), 1, float, char4)
CUDA_TEX_TEXELS(signed char, char, 'i')
CUDA_TEX_TEXELS(unsigned char, uchar, 'u')
CUDA_TEX_TEXELS(short, short, 'i')
CUDA_TEX_TEXELS(unsigned short, ushort, 'u')
CUDA_TEX_TEXELS(int, int, 'i')
CUDA_TEX_TEXELS(unsigned int, uint, 'u')
CUDA_TEX_TEXELS(float, float, 'f')
#undef CUDA_TEX_TEXELS
#undef CUDA_TEX_TEXEL

template <class Type_, cudaTextureReadMode mode_> struct read {
    typedef Type_ fetched;
    typedef typename texel<Type_>::gathered gathered;
};
template <class Type_> struct read<Type_, cudaReadModeNormalizedFloat> {
    typedef typename texel<Type_>::unit fetched;
    typedef float4 gathered;
};

}  // namespace cuda_tex_legacy

template <class Type_, int dim_ = cudaTextureType1D, cudaTextureReadMode mode_ = cudaReadModeElementType>
struct texture : textureReference, cuda_tex_legacy::reference {
    __host__ __device__ constexpr texture() : reference(declared(0, 0, 0, 0)) {}
    __host__ __device__ constexpr texture(int normalized_) : reference(declared(1, normalized_, 0, 0)) {}
    __host__ __device__ constexpr texture(int normalized_, cudaTextureFilterMode filter_)
        : reference(declared(2, normalized_, filter_, 0)) {}
    __host__ __device__ constexpr texture(int normalized_, cudaTextureFilterMode filter_,
                                          cudaTextureAddressMode address_)
        : reference(declared(3, normalized_, filter_, address_)) {}
    template <class Channels_>
    __host__ __device__ constexpr texture(int normalized_, cudaTextureFilterMode filter_,
                                          cudaTextureAddressMode address_, const Channels_&)
        : reference(declared(3, normalized_, filter_, address_)) {}

private:
    __host__ __device__ static constexpr cuda_tex_legacy::reference declared(int count, int a, int b, int c) {
        typedef cuda_tex_legacy::texel<Type_> texel;
        return cuda_tex_legacy::reference(dim_, texel::kind, sizeof(Type_) / texel::lanes, texel::lanes,
                                          mode_ == cudaReadModeNormalizedFloat, count, a, b, c);
    }
};

// The surface functions take an object in the same place as they took a reference.
template <class Type_, int dim_ = cudaSurfaceType1D> struct surface : surfaceReference, cuda_tex_legacy::reference {
    __host__ __device__ constexpr surface() : reference(dim_) {}
    __device__ operator cudaSurfaceObject_t() const { return handle; }
};

// Each texture function calls its namesake for objects, which must be told the type to return.
#define CUDA_TEX_FETCH(NAME, DIM, RESULT)                                                         \
    template <class Type_, cudaTextureReadMode mode_, class... Place>                             \
    __device__ __forceinline__ typename cuda_tex_legacy::read<Type_, mode_>::RESULT NAME(         \
        const texture<Type_, DIM, mode_>& from, Place... place) {                                 \
        return NAME<typename cuda_tex_legacy::read<Type_, mode_>::RESULT>(from.handle, place...); \
    }
#define CUDA_TEX_FETCHES(NAME, DIM)          \
    CUDA_TEX_FETCH(NAME, DIM, fetched)       \
    CUDA_TEX_FETCH(NAME##Lod, DIM, fetched)  \
    CUDA_TEX_FETCH(NAME##Grad, DIM, fetched)
CUDA_TEX_FETCH(tex1Dfetch, cudaTextureType1D, fetched)
CUDA_TEX_FETCH(tex2Dgather, cudaTextureType2D, gathered)
CUDA_TEX_FETCHES(tex1D, cudaTextureType1D)
CUDA_TEX_FETCHES(tex2D, cudaTextureType2D)
CUDA_TEX_FETCHES(tex3D, cudaTextureType3D)
CUDA_TEX_FETCHES(tex1DLayered, cudaTextureType1DLayered)
CUDA_TEX_FETCHES(tex2DLayered, cudaTextureType2DLayered)
CUDA_TEX_FETCHES(texCubemap, cudaTextureTypeCubemap)
CUDA_TEX_FETCHES(texCubemapLayered, cudaTextureTypeCubemapLayered)
#undef CUDA_TEX_FETCHES
#undef CUDA_TEX_FETCH

// The old intrinsics are templates, so that a program's own function of the same name is preferred.
#define CUDA_TEX_INTRINSIC(RESULT, NAME, PARAMETERS, ...) \
    template <class = void> __device__ __forceinline__ RESULT NAME PARAMETERS { return __VA_ARGS__; }
#define CUDA_TEX_PRODUCT(NAME, SIGNED, UNSIGNED, Type_)                                  \
    CUDA_TEX_INTRINSIC(Type_, NAME, (Type_ a, Type_ b), SIGNED(a, b))                    \
    CUDA_TEX_INTRINSIC(unsigned Type_, NAME, (unsigned Type_ a, unsigned Type_ b), UNSIGNED(a, b)) \
    CUDA_TEX_INTRINSIC(unsigned Type_, NAME, (Type_ a, unsigned Type_ b), UNSIGNED(a, b)) \
    CUDA_TEX_INTRINSIC(unsigned Type_, NAME, (unsigned Type_ a, Type_ b), UNSIGNED(a, b))
#define CUDA_TEX_CONVERSION(RESULT, NAME, FROM, USUAL)                                          \
    CUDA_TEX_INTRINSIC(RESULT, NAME, (FROM a, int mode = USUAL),                                \
                       mode == 0 ? __##NAME##_rn(a) : mode == 1 ? __##NAME##_rz(a)              \
                       : mode == 2 ? __##NAME##_ru(a) : __##NAME##_rd(a))
// A warp ran in step, and these took the threads that were active.
#define CUDA_TEX_SHUFFLE(NAME, LANE)                                                       \
    template <class Type_>                                                                 \
    __device__ __forceinline__ auto NAME(Type_ value, LANE lane, int width = 32)           \
        -> decltype(NAME##_sync(0u, value, lane, width)) {                                 \
        return NAME##_sync(__activemask(), value, lane, width);                            \
    }

namespace cuda_tex_intrinsics {
CUDA_TEX_INTRINSIC(float, saturate, (float a), __saturatef(a))
CUDA_TEX_INTRINSIC(int, mul24, (int a, int b), __mul24(a, b))
CUDA_TEX_INTRINSIC(unsigned, umul24, (unsigned a, unsigned b), __umul24(a, b))
CUDA_TEX_INTRINSIC(float, int_as_float, (int a), __int_as_float(a))
CUDA_TEX_INTRINSIC(float, uint_as_float, (unsigned a), __uint_as_float(a))
CUDA_TEX_INTRINSIC(int, float_as_int, (float a), __float_as_int(a))
CUDA_TEX_INTRINSIC(unsigned, float_as_uint, (float a), __float_as_uint(a))
CUDA_TEX_PRODUCT(mulhi, __mulhi, __umulhi, int)
CUDA_TEX_PRODUCT(mul64hi, __mul64hi, __umul64hi, long long)
// The modes are those of `cudaRoundMode`: to nearest, to zero, up and down.
CUDA_TEX_CONVERSION(int, float2int, float, 1)
CUDA_TEX_CONVERSION(unsigned, float2uint, float, 1)
CUDA_TEX_CONVERSION(float, int2float, int, 0)
CUDA_TEX_CONVERSION(float, uint2float, unsigned, 0)

#if __CUDA_ARCH__ >= 700
CUDA_TEX_SHUFFLE(__shfl, int)
CUDA_TEX_SHUFFLE(__shfl_up, unsigned)
CUDA_TEX_SHUFFLE(__shfl_down, unsigned)
CUDA_TEX_SHUFFLE(__shfl_xor, int)
// The compiler still declares these three, though it has no instruction for them.
CUDA_TEX_INTRINSIC(int, cuda_tex_any, (int vote), __any_sync(__activemask(), vote))
CUDA_TEX_INTRINSIC(int, cuda_tex_all, (int vote), __all_sync(__activemask(), vote))
CUDA_TEX_INTRINSIC(unsigned, cuda_tex_ballot, (int vote), __ballot_sync(__activemask(), vote))
#define __any cuda_tex_any
#define __all cuda_tex_all
#define __ballot cuda_tex_ballot
#endif
}  // namespace cuda_tex_intrinsics
using namespace cuda_tex_intrinsics;
#undef CUDA_TEX_SHUFFLE
#undef CUDA_TEX_CONVERSION
#undef CUDA_TEX_PRODUCT
#undef CUDA_TEX_INTRINSIC

// Programs defined `atomicAdd` of a double for themselves, before CUDA had it. Under another name, such
// a definition clashes with nothing. `Program` defines this macro when it meets one.
#ifdef CUDA_TEX_OWN_ATOMIC_ADD
template <class Type_, class Value_>
__device__ __forceinline__ auto cuda_tex_atomicAdd(Type_* to, Value_ value) -> decltype(atomicAdd(to, value)) {
    return atomicAdd(to, value);
}
#define atomicAdd cuda_tex_atomicAdd
#endif

#ifndef __CUDACC_RTC__
// Host code writes a reference's settings and takes its address.
#pragma nv_diag_suppress 20091, 20094, 20096

// Each call took a reference, or the address of one, and some an offset before it.
#define CUDA_TEX_HOST_CALL(NAME, ...)                                        \
    cudaError_t NAME(__VA_ARGS__ const textureReference*, ...);              \
    template <class Type_, int dim_, cudaTextureReadMode mode_>              \
    cudaError_t NAME(__VA_ARGS__ const texture<Type_, dim_, mode_>&, ...);
CUDA_TEX_HOST_CALL(cudaBindTexture, size_t*,)
CUDA_TEX_HOST_CALL(cudaBindTexture2D, size_t*,)
CUDA_TEX_HOST_CALL(cudaGetTextureAlignmentOffset, size_t*,)
CUDA_TEX_HOST_CALL(cudaBindTextureToArray, )
CUDA_TEX_HOST_CALL(cudaBindTextureToMipmappedArray, )
CUDA_TEX_HOST_CALL(cudaUnbindTexture, )
#undef CUDA_TEX_HOST_CALL
cudaError_t cudaBindSurfaceToArray(const surfaceReference*, ...);
template <class Type_, int dim_> cudaError_t cudaBindSurfaceToArray(const surface<Type_, dim_>&, ...);
cudaError_t cudaGetTextureReference(const textureReference**, const void*);
cudaError_t cudaGetSurfaceReference(const surfaceReference**, const void*);

cudaError_t cudaConfigureCall(dim3, dim3, size_t = 0, cudaStream_t = 0);
cudaError_t cudaSetupArgument(const void*, size_t, size_t);
template <class Type_> cudaError_t cudaSetupArgument(Type_, size_t);
template <class Type_> cudaError_t cudaLaunch(Type_*);

struct cuda_tex_pointer_attributes : cudaPointerAttributes {
    cudaMemoryType memoryType;
    int isManaged;
};
#define cudaPointerAttributes cuda_tex_pointer_attributes

#if CUDART_VERSION >= 13000
cudaError_t cudaThreadSynchronize();
cudaError_t cudaThreadExit();
cudaError_t cudaThreadGetLimit(size_t*, cudaLimit);
cudaError_t cudaThreadSetLimit(cudaLimit, size_t);
cudaError_t cudaThreadGetCacheConfig(cudaFuncCache*);
cudaError_t cudaThreadSetCacheConfig(cudaFuncCache);
cudaError_t cudaSetDoubleForDevice(double*);
cudaError_t cudaSetDoubleForHost(double*);

// These three have gained parameters. The last takes its result's type from `cuda.h`, if that follows.
cudaError_t cudaMemAdvise(const void*, size_t, cudaMemoryAdvise, int);
cudaError_t cudaMemPrefetchAsync(const void*, size_t, int, cudaStream_t = 0);
template <class Context_> auto cuCtxCreate_v4(Context_** made, unsigned, int) -> decltype(cuCtxDestroy_v2(*made));

// Old code that checks for errors lists these among the statuses of cuFFT.
#define CUFFT_INCOMPLETE_PARAMETER_LIST ((cufftResult)10)
#define CUFFT_PARSE_ERROR ((cufftResult)12)
#define CUFFT_LICENSE_ERROR ((cufftResult)15)

struct cuda_tex_device_properties : cudaDeviceProp {
    int clockRate, memoryClockRate, computeMode, deviceOverlap, kernelExecTimeoutEnabled;
    int maxTexture1DLinear, singleToDoublePrecisionPerfRatio, cooperativeMultiDeviceLaunch;
};
#define cudaDeviceProp cuda_tex_device_properties
#endif
#endif  // __CUDACC_RTC__

#ifndef CUDA_TEX_NO_KEYWORDS
// On a parameter or in a typedef the compiler ignores `__constant__`, and warns that it does.
#pragma nv_diag_suppress 1835
#define texture __constant__ texture
#define surface __constant__ surface
#endif

#endif  // __CUDACC__
#endif  // CUDA_TEX_LEGACY_H
