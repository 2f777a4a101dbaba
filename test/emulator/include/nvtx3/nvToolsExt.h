// NVTX's nested ranges.
#pragma once

#include "../emulator/profiler.h"

inline int nvtxRangePushA(const char* name) { return emulator::detail::push_range(name); }
inline int nvtxRangePop() { return emulator::detail::pop_range(); }
