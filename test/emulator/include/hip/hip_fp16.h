// Stands in for HIP's header of this name.
#pragma once

#include "../emulator/short_float.h"

// rocPRIM names this type, which not every host compiler has, but does not compute with it.
#ifndef __FLT16_MAX__
#define _Float16 emulator::detail::short_float<10>
#endif

struct __half : emulator::detail::short_float<10> {
  using short_float::short_float;
};
using half = __half;

inline __half __float2half(float value) { return value; }
inline float __half2float(__half value) { return value; }
