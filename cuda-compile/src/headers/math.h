// NVRTC has the functions already, though not in `std`, and none of the constants.
#ifndef CUDA_TEX_MATH_H
#define CUDA_TEX_MATH_H

#ifndef M_PI
#define M_E 2.718281828459045
#define M_LOG2E 1.4426950408889634
#define M_LOG10E 0.4342944819032518
#define M_LN2 0.6931471805599453
#define M_LN10 2.302585092994046
#define M_PI 3.141592653589793
#define M_PI_2 1.5707963267948966
#define M_PI_4 0.7853981633974483
#define M_1_PI 0.3183098861837907
#define M_2_PI 0.6366197723675814
#define M_2_SQRTPI 1.1283791670955126
#define M_SQRT2 1.4142135623730951
#define M_SQRT1_2 0.7071067811865476
#endif

#ifndef INFINITY
#define INFINITY (1.0f / 0.0f)
#define NAN (0.0f / 0.0f)
#define HUGE_VALF (1.0f / 0.0f)
#define HUGE_VAL (1.0 / 0.0)
#endif

namespace std {
using ::abs; using ::fabs; using ::fmod; using ::remainder; using ::fma; using ::fmax; using ::fmin;
using ::fdim; using ::exp; using ::exp2; using ::expm1; using ::log; using ::log2; using ::log10;
using ::log1p; using ::pow; using ::sqrt; using ::cbrt; using ::hypot; using ::sin; using ::cos;
using ::tan; using ::asin; using ::acos; using ::atan; using ::atan2; using ::sinh; using ::cosh;
using ::tanh; using ::asinh; using ::acosh; using ::atanh; using ::erf; using ::erfc;
using ::tgamma; using ::lgamma; using ::ceil; using ::floor; using ::trunc; using ::round;
using ::lround; using ::llround; using ::rint; using ::lrint; using ::nearbyint; using ::frexp;
using ::ldexp; using ::modf; using ::scalbn; using ::logb; using ::ilogb; using ::nextafter;
using ::copysign; using ::isnan; using ::isinf; using ::isfinite; using ::signbit; using ::fabsf;
using ::sqrtf; using ::expf; using ::logf; using ::powf; using ::sinf; using ::cosf; using ::floorf;
using ::ceilf; using ::fminf; using ::fmaxf; using ::printf; using ::malloc; using ::free;
using ::memcpy; using ::memset;
}

#endif
