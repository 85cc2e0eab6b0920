#ifndef CUDA_TEX_ALGORITHM_H
#define CUDA_TEX_ALGORITHM_H

namespace std {
template <class Type_> constexpr const Type_& min(const Type_& a, const Type_& b) { return b < a ? b : a; }
template <class Type_> constexpr const Type_& max(const Type_& a, const Type_& b) { return a < b ? b : a; }
}

#endif
