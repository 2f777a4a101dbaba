// roctx's nested ranges.
#pragma once

#include "../emulator/profiler.h"

inline int roctxRangePushA(const char* name) { return emulator::detail::push_range(name); }
inline int roctxRangePop() { return emulator::detail::pop_range(); }
