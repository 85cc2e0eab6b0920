#pragma once

#include <math.h>

namespace autodiff {

// A number that carries its derivative through arithmetic.
template <class T> class Dual {
public:
    __host__ __device__ Dual(T value = 0, T slope = 0) : value(value), slope(slope) {}

    __host__ __device__ friend Dual operator+(Dual a, Dual b) {
        return {a.value + b.value, a.slope + b.slope};
    }
    __host__ __device__ friend Dual operator*(Dual a, Dual b) {
        return {a.value * b.value, a.slope * b.value + a.value * b.slope};
    }
    __host__ __device__ friend Dual sin(Dual a) {
        return {std::sin(a.value), a.slope * std::cos(a.value)};
    }

private:
    T value, slope;
};

}  // namespace autodiff
