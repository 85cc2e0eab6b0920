#ifndef CUDA_TEX_ALGORITHM_H
#define CUDA_TEX_ALGORITHM_H

namespace std {
template <class T> constexpr const T& min(const T& a, const T& b) { return b < a ? b : a; }
template <class T> constexpr const T& max(const T& a, const T& b) { return a < b ? b : a; }
}

#endif
