// IMPEL_ON_DEVICE() is true inside a kernel. It is a constant, except in the emulator, where the
// same machine code runs on both sides.
#pragma once

#include "../../core/config.h"

#if defined(IMPEL_EMULATED_CUDA) || defined(IMPEL_EMULATED_HIP)
#define IMPEL_ON_DEVICE() (::emulator::in_kernel())
#else
#define IMPEL_ON_DEVICE() (IMPEL_DEVICE_PASS != 0)
#endif
