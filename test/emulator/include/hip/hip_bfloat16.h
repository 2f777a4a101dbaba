// Stands in for HIP's header of this name.
#pragma once

#include "../emulator/short_float.h"

struct hip_bfloat16 : emulator::detail::short_float<7> {
  using short_float::short_float;
};
