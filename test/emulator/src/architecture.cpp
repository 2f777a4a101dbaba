#include "architecture.h"

#include <algorithm>

#include "report.h"

namespace emulator {

device_settings& settings() {
  static device_settings current;
  return current;
}

namespace detail {

architecture emulated;

bool select_architecture(vendor maker, int wave_size) noexcept {
  if (emulated.wave_size != 0 && (emulated.maker != maker || emulated.wave_size != wave_size)) {
    fail("parts of this program were built for different emulated devices");
  }
  if (emulated.wave_size == 0 && maker == vendor::amd) {
    settings().shared_memory_per_block = std::size_t{64} << 10;
  }
  emulated = {maker, wave_size};
  return true;
}

std::size_t shared_bytes_without_opt_in() {
  const std::size_t limit = settings().shared_memory_per_block;
  return emulated.maker == vendor::amd ? limit : std::min(limit, std::size_t{48} << 10);
}

int occupancy(int threads, std::size_t shared_bytes) {
  const std::size_t by_memory =
      settings().shared_memory_per_block / std::max(shared_bytes, std::size_t{1});
  return std::min({settings().blocks_per_multiprocessor, max_threads_per_multiprocessor / threads,
                   static_cast<int>(by_memory)});
}

}  // namespace detail
}  // namespace emulator
