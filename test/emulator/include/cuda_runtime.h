// Stands in for the CUDA toolkit's header of this name, and for what nvcc builds in.
#pragma once

#include "cuda_runtime_api.h"
#include "emulator/device.h"
#include "emulator/launch.h"

enum cudaLaunchAttributeID { cudaLaunchAttributeProgrammaticStreamSerialization = 6 };

union cudaLaunchAttributeValue {
  int programmaticStreamSerializationAllowed;
};

struct cudaLaunchAttribute {
  cudaLaunchAttributeID id;
  cudaLaunchAttributeValue val;
};

struct cudaLaunchConfig_t {
  dim3 gridDim;
  dim3 blockDim;
  std::size_t dynamicSmemBytes;
  cudaStream_t stream;
  cudaLaunchAttribute* attrs;
  unsigned numAttrs;
};

/// Ignores the attributes: a kernel always starts after the one before it has ended.
template <class... Parameters, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* config, void (*kernel)(Parameters...),
                               Arguments&&... arguments) {
  return emulator::detail::launch<void (*)(Parameters...), Parameters...>(
      {config->gridDim, config->blockDim, config->dynamicSmemBytes, config->stream},
      reinterpret_cast<const void*>(kernel), kernel, std::forward<Arguments>(arguments)...);
}

inline cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void* handle,
                                       void** arguments) {
  return emulator::detail::launch_by_handle(
      {config->gridDim, config->blockDim, config->dynamicSmemBytes, config->stream}, handle,
      arguments);
}

inline void cudaGridDependencySynchronize() {}
inline void cudaTriggerProgrammaticLaunchCompletion() {}

inline constexpr int warpSize = 32;

[[noreturn]] inline void __trap() { emulator::detail::trap(); }
inline void __nanosleep(unsigned /*nanoseconds*/) { emulator::detail::pause(); }
inline void __syncwarp(unsigned lanes = ~0U) { emulator::detail::wave_barrier(lanes); }

inline unsigned __ballot_sync(unsigned lanes, int vote) {
  return static_cast<unsigned>(emulator::detail::wave_ballot(lanes, vote != 0));
}
inline int __any_sync(unsigned lanes, int vote) {
  return static_cast<int>(emulator::detail::wave_ballot(lanes, vote != 0) != 0);
}
inline int __all_sync(unsigned lanes, int vote) {
  return static_cast<int>(emulator::detail::wave_ballot(lanes, vote == 0) == 0);
}
template <class T>
unsigned __match_any_sync(unsigned lanes, T value) {
  return static_cast<unsigned>(
      emulator::detail::wave_match(lanes, emulator::detail::bits_of(value)));
}

template <class T>
T __shfl_sync(unsigned lanes, T value, int index, int width = warpSize) {
  return emulator::detail::shuffle(lanes, value, emulator::detail::lane_at(index, width));
}
template <class T>
T __shfl_up_sync(unsigned lanes, T value, unsigned distance, int width = warpSize) {
  return emulator::detail::shuffle(lanes, value, emulator::detail::lane_below(distance, width));
}
template <class T>
T __shfl_down_sync(unsigned lanes, T value, unsigned distance, int width = warpSize) {
  return emulator::detail::shuffle(lanes, value, emulator::detail::lane_above(distance, width));
}
template <class T>
T __shfl_xor_sync(unsigned lanes, T value, int flipped_bits, int width = warpSize) {
  return emulator::detail::shuffle(lanes, value,
                                   emulator::detail::lane_across(flipped_bits, width));
}
