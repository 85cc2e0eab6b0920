#ifndef CUDA_TEX_TYPES_H
#define CUDA_TEX_TYPES_H

typedef unsigned short ushort;
typedef unsigned int uint;
#ifdef __LP64__
typedef unsigned long ulong;
#endif
typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;

#ifndef NULL
#define NULL 0
#endif
#ifndef offsetof
#define offsetof(type, member) ((size_t)__INTADDR__(&((type*)0)->member))
#endif

namespace std {
using ::ptrdiff_t;
using ::size_t;
}

#endif
