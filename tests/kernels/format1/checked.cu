// The files beside this were written by `Program::compile` in format 1, with NVRTC 12.0,
// `legacy_textures()` and `instantiate("scale<real>")`. They are never to be built again.

typedef float real;
struct Pair { float a, b; };
texture<float, 2> image;
namespace filt { __constant__ float gain = 2; }

extern "C" __global__ void sample(const Pair* at, float* out) { *out = filt::gain * tex2D(image, at->a, at->b); }
template <class T> __global__ void scale(T* data, T by) { *data *= by; }
