// The AMD instructions that rocPRIM and Impel reach through compiler built-ins.
#pragma once

#include "device.h"

namespace emulator::detail {

inline constexpr lane_mask whole_wave = ~lane_mask{0};

/// The `width` lanes around the caller.
lane_mask segment(int width);

}  // namespace emulator::detail

/// A lane with no source gets poison, as its result on hardware is undefined.
extern "C" int __builtin_amdgcn_mov_dpp(int value, int control, int row_mask, int bank_mask,
                                        bool zero_fill);
/// Here such a lane gets `old`.
extern "C" int __builtin_amdgcn_update_dpp(int old, int value, int control, int row_mask,
                                           int bank_mask, bool zero_fill);
extern "C" int __builtin_amdgcn_ds_swizzle(int value, int pattern);

/// Each adds to `base` the bits of its half of a mask that belong to lower lanes.
unsigned __mbcnt_lo(unsigned bits, unsigned base);
unsigned __mbcnt_hi(unsigned bits, unsigned base);

#define __HIP_MEMORY_SCOPE_AGENT 4
#define __hip_atomic_load(address, order, scope) __atomic_load_n(address, order)
#define __hip_atomic_store(address, value, order, scope) __atomic_store_n(address, value, order)

extern "C" inline void __builtin_amdgcn_s_sleep(int /*cycles*/) { emulator::detail::pause(); }
inline void __builtin_amdgcn_fence(int /*order*/, const char* /*scope*/) {}
inline void __builtin_amdgcn_wave_barrier() {
  emulator::detail::wave_barrier(emulator::detail::whole_wave);
}
