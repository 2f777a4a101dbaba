// The part of the kernel language that CUDA and HIP spell alike.
#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

#include "vector_types.h"

#define __global__
#define __device__
#define __host__
#define __constant__
#define __managed__
#define __grid_constant__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))

// All blocks see one copy of a static variable, so those that declare one take turns.
#define __shared__                           \
  ::emulator::detail::claim_static_shared(); \
  static

// The engine sets these whenever it switches threads.
extern uint3 threadIdx;
extern uint3 blockIdx;
extern dim3 blockDim;
extern dim3 gridDim;

namespace emulator::detail {

using lane_mask = std::uint64_t;

/// Waits for the whole block, and counts the threads that voted. `line` tells barriers apart.
int block_barrier(bool vote, int line);

// Each of these waits for the `lanes` of the caller's wave.
void wave_barrier(lane_mask lanes);
lane_mask wave_ballot(lane_mask lanes, bool vote);
lane_mask wave_match(lane_mask lanes, std::uint64_t value);
std::uint64_t wave_shuffle(lane_mask lanes, std::uint64_t value, int source_lane);

int lane();
void pause();
void fence();
void note_atomic();
void claim_static_shared();
[[noreturn]] void trap();

template <class T>
std::uint64_t bits_of(T value) {
  static_assert(sizeof(T) <= sizeof(std::uint64_t) && std::is_trivially_copyable_v<T>,
                "a wave operation takes a number of at most 64 bits");
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof(T));
  return bits;
}

template <class T>
T shuffle(lane_mask lanes, T value, int source_lane) {
  const std::uint64_t bits = wave_shuffle(lanes, bits_of(value), source_lane);
  std::memcpy(static_cast<void*>(&value), &bits, sizeof(T));
  return value;
}

// The lane that each kind of shuffle reads, within segments of `width` lanes.
int lane_at(int index, int width);
int lane_below(unsigned distance, int width);
int lane_above(unsigned distance, int width);
int lane_across(int flipped_bits, int width);

/// Stores `value` and returns what was there. An atomic that changes nothing may be a spin loop's
/// poll, so it lets other threads run.
template <class T>
T exchange(T* address, T value) {
  note_atomic();
  const T old = *address;
  *address = value;
  if (bits_of(old) == bits_of(value)) {
    pause();
  }
  return old;
}

/// Keeps an operand out of deduction, so that it converts as it does for the vendors' overloads.
template <class T>
using operand = std::enable_if_t<std::is_arithmetic_v<T> && sizeof(T) >= 4, T>;

}  // namespace emulator::detail

inline void __syncthreads(int line = __builtin_LINE()) {
  emulator::detail::block_barrier(false, line);
}
inline int __syncthreads_count(int vote, int line = __builtin_LINE()) {
  return emulator::detail::block_barrier(vote != 0, line);
}
inline int __syncthreads_or(int vote, int line = __builtin_LINE()) {
  return static_cast<int>(emulator::detail::block_barrier(vote != 0, line) != 0);
}
inline int __syncthreads_and(int vote, int line = __builtin_LINE()) {
  return static_cast<int>(emulator::detail::block_barrier(vote == 0, line) == 0);
}

// A fence parts two accesses whose order matters, so it is the telling place to switch threads.
inline void __threadfence_block() { emulator::detail::pause(); }
inline void __threadfence() { emulator::detail::fence(); }
inline void __threadfence_system() { emulator::detail::fence(); }

inline int __popc(unsigned bits) { return __builtin_popcount(bits); }
inline int __popcll(unsigned long long bits) { return __builtin_popcountll(bits); }
inline int __ffs(int bits) { return __builtin_ffs(bits); }
inline int __ffsll(long long bits) { return __builtin_ffsll(bits); }
inline int __clz(int bits) { return bits == 0 ? 32 : __builtin_clz(static_cast<unsigned>(bits)); }
inline int __clzll(long long bits) {
  return bits == 0 ? 64 : __builtin_clzll(static_cast<unsigned long long>(bits));
}

template <class T>
T __ldg(const T* address) {
  return *address;
}

template <class T>
T atomicExch(T* address, emulator::detail::operand<T> value) {
  return emulator::detail::exchange(address, value);
}
template <class T>
T atomicAdd(T* address, emulator::detail::operand<T> value) {
  return atomicExch(address, *address + value);
}
template <class T>
T atomicSub(T* address, emulator::detail::operand<T> value) {
  return atomicExch(address, *address - value);
}
template <class T>
T atomicMin(T* address, emulator::detail::operand<T> value) {
  return atomicExch(address, value < *address ? value : *address);
}
template <class T>
T atomicMax(T* address, emulator::detail::operand<T> value) {
  return atomicExch(address, *address < value ? value : *address);
}
template <class T>
T atomicOr(T* address, emulator::detail::operand<T> value) {
  return atomicExch(address, *address | value);
}
template <class T>
T atomicAnd(T* address, emulator::detail::operand<T> value) {
  return atomicExch(address, *address & value);
}
template <class T>
T atomicXor(T* address, emulator::detail::operand<T> value) {
  return atomicExch(address, *address ^ value);
}
template <class T>
T atomicCAS(T* address, emulator::detail::operand<T> expected, emulator::detail::operand<T> value) {
  return atomicExch(address, *address == expected ? value : *address);
}
inline unsigned atomicInc(unsigned* address, unsigned limit) {
  return atomicExch(address, *address >= limit ? 0 : *address + 1);
}
