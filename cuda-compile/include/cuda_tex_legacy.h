// texture<> and surface<> references for CUDA 12 and later, built on texture and surface objects.
//
// `Program::legacy_textures()` includes this for you. With nvcc, pass `-include cuda_tex_legacy.h`.
// The host stores a handle in each reference with `Module::bind_texture` or `bind_surface`.
//
// References had no `__device__` or `__constant__` before them, so the end of this file makes the
// words `texture` and `surface` carry one. Define CUDA_TEX_NO_KEYWORDS if the source uses either
// word for something else. Then, and for a reference declared through a typedef, nvcc needs
// `__constant__` written out; `Program` needs nothing.

#ifndef CUDA_TEX_LEGACY_H
#define CUDA_TEX_LEGACY_H
#ifdef __CUDACC__

namespace cuda_tex_legacy {

// What the host reads to check a binding. `signature/reference.rs` has the same layout.
struct reference {
    // Mutable, so that the compiler does not take a const reference's handle to stay zero.
    mutable unsigned long long handle;
    unsigned long long magic;  // "cuda-tex"
    unsigned char dimensions;
    unsigned char kind;  // 'i', 'u' or 'f'; 0 for a surface
    unsigned char scalar_bytes, lanes, unit_float;
    unsigned char given;  // how many of the next three the declaration states
    unsigned char normalized, filter, address;

    __host__ __device__ constexpr reference(int dimensions_, int kind_ = 0, int scalar_bytes_ = 0,
                                            int lanes_ = 0, int unit_float_ = 0, int given_ = 0,
                                            int normalized_ = 0, int filter_ = 0, int address_ = 0)
        : handle(0), magic(0x7865742d61647563ull), dimensions(dimensions_), kind(kind_),
          scalar_bytes(scalar_bytes_), lanes(lanes_), unit_float(unit_float_), given(given_),
          normalized(normalized_ != 0), filter(filter_), address(address_) {}
};

// For each texel type: what it is made of, and what a fetch returns as unit floats or as a gather.
template <class Type_> struct texel;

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
struct texture : cuda_tex_legacy::reference {
    __host__ __device__ constexpr texture() : reference(declared(0, 0, 0, 0)) {}
    __host__ __device__ constexpr texture(int normalized_) : reference(declared(1, normalized_, 0, 0)) {}
    __host__ __device__ constexpr texture(int normalized_, cudaTextureFilterMode filter_)
        : reference(declared(2, normalized_, filter_, 0)) {}
    __host__ __device__ constexpr texture(int normalized_, cudaTextureFilterMode filter_,
                                          cudaTextureAddressMode address_)
        : reference(declared(3, normalized_, filter_, address_)) {}

private:
    __host__ __device__ static constexpr cuda_tex_legacy::reference declared(int count, int a, int b, int c) {
        typedef cuda_tex_legacy::texel<Type_> texel;
        return cuda_tex_legacy::reference(dim_, texel::kind, sizeof(Type_) / texel::lanes, texel::lanes,
                                          mode_ == cudaReadModeNormalizedFloat, count, a, b, c);
    }
};

// The surface functions take an object in the same place as they took a reference.
template <class Type_, int dim_ = cudaSurfaceType1D> struct surface : cuda_tex_legacy::reference {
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

#ifndef CUDA_TEX_NO_KEYWORDS
// On a parameter or in a typedef the compiler ignores `__constant__`, and warns that it does.
#pragma nv_diag_suppress 1835
#define texture __constant__ texture
#define surface __constant__ surface
#endif

#endif  // __CUDACC__
#endif  // CUDA_TEX_LEGACY_H
