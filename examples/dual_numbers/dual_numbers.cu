#include "dual.h"

namespace autodiff {

// Gives x sin(x) + scale x^2 for each x, with its derivative.
template <class T> __global__ void evaluate(const T* xs, Dual<T>* out, Dual<T> scale, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count) return;
    Dual<T> x(xs[i], 1);
    out[i] = x * sin(x) + scale * x * x;
}

template __global__ void evaluate(const float*, Dual<float>*, Dual<float>, int);

}  // namespace autodiff
