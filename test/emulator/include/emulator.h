// What tests use to steer and observe the emulated GPU.
#pragma once

#include <cstddef>
#include <cstdint>

#include "emulator/runtime_api.h"

namespace emulator {

/// Fills fresh device and shared memory, and the result of a shuffle from an absent lane.
inline constexpr unsigned char poison = 0xCB;

inline constexpr int most_devices = 4;

/// The state of the runtime's stream-ordered pools.
enum class pool_state {
  sound,
  absent,  ///< As on a virtual GPU.
  lossy,   ///< Outside graphs, their memory is zeros after each kernel, as is reported of ROCm.
};

/// The emulated devices, which are alike. Change them only while no work is pending.
struct device_settings {
  int devices = 1;  ///< With 0, every call fails as on a machine with no GPU.
  int multiprocessors = 4;
  int blocks_per_multiprocessor = 2;
  std::size_t shared_memory_per_block = std::size_t{227} << 10;  ///< With the opt-in.
  std::size_t memory_limit = std::size_t{8} << 30;
  double spin_seconds = 20;  ///< Spinning this long while no thread ends is a deadlock.
  const char* amd_architecture = nullptr;  ///< The name to report, in place of the target's.
  bool starts_blocks_in_order = true;      ///< If not, the last block starts first.
  pool_state pools = pool_state::sound;
  bool reaches_pageable_memory = false;
  /// Whether the halves of an AMD wave may be in different wave operations.
  bool half_waves_diverge = false;
};

device_settings& settings();

/// Puts the settings back as it found them, when its life ends.
class saved_settings {
 public:
  saved_settings() = default;
  saved_settings(const saved_settings&) = delete;
  saved_settings& operator=(const saved_settings&) = delete;
  ~saved_settings() { settings() = found_; }

 private:
  device_settings found_ = settings();
};

/// Restarts the sequence that orders blocks, waves and lanes. IMPEL_EMULATOR_SEED gives the first.
void seed(std::uint64_t value);

/// What the program has asked of the runtime since `reset_counts`.
struct counters {
  std::size_t launches = 0;
  std::size_t macro_launches = 0;  ///< Those by hipLaunchKernelGGL, as all of rocPRIM's are.
  std::size_t graph_launches = 0;  ///< A graph's work is counted once, when it is captured.
  std::size_t copies = 0;
  std::size_t memsets = 0;
  std::size_t waits = 0;  ///< Calls that block the host, such as a copy to pageable memory.
  std::size_t allocations = 0;
  std::size_t frees = 0;
  std::size_t device_waits = 0;  ///< Those waits that cover every stream. In the totals only.
  std::size_t calls = 0;         ///< Every call that can fail. In the totals only.
  /// A thread's fence and atomic after a barrier before which some wave did not fence. On AMD that
  /// wave's stores may still be on their way. In the totals only.
  std::size_t lone_releases = 0;
};

/// If set, this is told the source file of each launch that `macro_launches` counts.
inline void (*on_macro_launch)(const char* file) = nullptr;

counters counts();
counters counts(void* stream);
void reset_counts();

/// The number of operations on `stream` that have not run yet.
std::size_t pending(void* stream);

/// Bytes of device memory that are allocated or kept by a pool.
std::size_t memory_in_use();

/// Allocations of every kind that have not been freed.
std::size_t live_allocations();

/// Makes the `nth` runtime call from now (1 is the next) return `error` and do nothing, except
/// that a free still frees. 0 calls the failure off.
void fail_call(std::size_t nth, cudaError_t error = cudaErrorUnknown);

/// Makes the `nth` allocation from now, and all later ones, find no memory. 0 calls that off.
void fail_allocations(std::size_t nth);

/// Whether the failure that `fail_call` or `fail_allocations` arranged is still to come.
bool failure_pending();

/// Whether the caller is a thread of a kernel.
bool in_kernel();

/// The calling block's dynamic shared memory, aligned to 128 bytes.
void* dynamic_shared_memory();

}  // namespace emulator
