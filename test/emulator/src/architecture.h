// The facts about the emulated device that its front fixes, and what follows from its settings.
#pragma once

#include <cstddef>

#include "../include/emulator.h"

namespace emulator::detail {

inline constexpr int max_threads_per_block = 1024;
inline constexpr int max_threads_per_multiprocessor = 2048;
inline constexpr unsigned max_grid_height = 65535;
inline constexpr int max_wave_size = 64;
inline constexpr std::size_t max_shared_bytes = std::size_t{256} << 10;

struct architecture {
  vendor maker = vendor::nvidia;
  int wave_size = 0;
};

extern architecture emulated;

/// The dynamic shared memory that a kernel may have without asking.
std::size_t shared_bytes_without_opt_in();

/// How many such blocks one multiprocessor holds at once.
int occupancy(int threads, std::size_t shared_bytes);

}  // namespace emulator::detail
