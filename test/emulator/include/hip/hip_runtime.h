// Stands in for HIP's header of this name, and for what hipcc builds in.
#pragma once
// As the real one is. Launches narrow rocPRIM's arguments here, and must not warn.
#pragma GCC system_header

// HIP's own header brings these along, and rocPRIM counts on it.
#include <cassert>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "../emulator/amd_builtins.h"
#include "../emulator/device.h"
#include "../emulator/launch.h"
#include "hip_runtime_api.h"
#include "hip_texture_types.h"

#define __HIP_PLATFORM_AMD__ 1
#define __AMDGCN_WAVEFRONT_SIZE IMPEL_EMULATED_WAVE_SIZE
#if IMPEL_EMULATED_WAVE_SIZE == 32
#define __gfx1030__ 1
#endif

// rocPRIM's switches for building without AMD assembly.
#define ROCPRIM_THREAD_LOAD_USE_CACHE_MODIFIERS 0
#define ROCPRIM_THREAD_STORE_USE_CACHE_MODIFIERS 0

#define hipThreadIdx_x threadIdx.x
#define hipBlockIdx_x blockIdx.x
#define hipBlockDim_x blockDim.x
#define hipGridDim_x gridDim.x

#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_DYNAMIC_SHARED(T, name) \
  T* const name = static_cast<T*>(::emulator::dynamic_shared_memory());

// The call is made in a lambda, so that the kernel's template arguments can be deduced.
#define hipLaunchKernelGGL(kernel, ...)                                                         \
  ::emulator::detail::launch_hip([=](auto&... emulator_copies) { kernel(emulator_copies...); }, \
                                 __FILE__, __VA_ARGS__)

namespace emulator::detail {

template <class Callable, class Bytes, class... Arguments>
void launch_hip(Callable callable, const char* file, dim3 grid, dim3 block, Bytes shared_bytes,
                hipStream_t stream, Arguments... arguments) {
  if (on_macro_launch != nullptr) {
    on_macro_launch(file);
  }
  launch({grid, block, static_cast<std::size_t>(shared_bytes), stream}, nullptr, callable,
         arguments...);
}

/// What `emulate-hip` turns `kernel<<<shape>>>` into.
template <class Callable>
auto chevrons(Callable callable, dim3 grid, dim3 block, std::size_t shared_bytes = 0,
              hipStream_t stream = nullptr, const char* file = __builtin_FILE()) {
  return [=](auto... arguments) {
    launch_hip(callable, file, grid, block, shared_bytes, stream, arguments...);
  };
}

}  // namespace emulator::detail

// HIP's vector types have arithmetic, of which rocPRIM's three-way partition needs this much.
inline uint2 operator+(uint2 a, uint2 b) { return {a.x + b.x, a.y + b.y}; }

inline constexpr int warpSize = IMPEL_EMULATED_WAVE_SIZE;

inline unsigned __lane_id() { return static_cast<unsigned>(emulator::detail::lane()); }

inline unsigned long long __ballot(int vote) {
  return emulator::detail::wave_ballot(emulator::detail::whole_wave, vote != 0);
}
inline int __any(int vote) { return static_cast<int>(__ballot(vote) != 0); }
inline int __all(int vote) { return static_cast<int>(__ballot(static_cast<int>(vote == 0)) == 0); }

template <class T>
T __shfl(T value, int index, int width = warpSize) {
  using namespace emulator::detail;
  return shuffle(segment(width), value, lane_at(index, width));
}
template <class T>
T __shfl_up(T value, unsigned distance, int width = warpSize) {
  using namespace emulator::detail;
  return shuffle(segment(width), value, lane_below(distance, width));
}
template <class T>
T __shfl_down(T value, unsigned distance, int width = warpSize) {
  using namespace emulator::detail;
  return shuffle(segment(width), value, lane_above(distance, width));
}

// rocPRIM calls this in a branch that only some pairs of lanes take, so a lane meets just its pair.
template <class T>
T __shfl_xor(T value, int flipped_bits, int width = warpSize) {
  using namespace emulator::detail;
  const int other = lane_across(flipped_bits, width);
  return shuffle(lane_mask{1} << lane() | lane_mask{1} << other, value, other);
}
