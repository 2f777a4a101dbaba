// The emulator's CUDA names serve both of its fronts.
#include <emulator.h>
#include <impel/core/vector_watch.h>

#include <algorithm>
#include <cstdlib>

#include "machine.h"
#include "support/data.h"

namespace property::machine {

// Whether a copy is staged turns on the clock, and the ring that it pins would count as a leak.
[[maybe_unused]] const int copies_are_plain = setenv("IMPEL_COPY_THREADS", "1", 0);

kind under_test() {
#ifdef IMPEL_EMULATED_HIP
  return kind::emulated_hip;
#else
  return kind::emulated_cuda;
#endif
}

// Few multiprocessors bring the paths for long ranges within reach.
void vary(std::uint64_t seed, int most_multiprocessors) {
  // As in a checked program, no vector reuses a block. So each has poison and guards of its own.
  static impel::detail::vector_watcher idle{
      [](auto& /*self*/, auto /*start*/, auto /*bytes*/) noexcept {}};
  impel::detail::watcher_of_vectors = &idle;
  test::random_bits bits(~seed);
  emulator::seed(bits());
  emulator::device_settings& device = emulator::settings();
  device.multiprocessors = std::min(1 << bits.below(4), most_multiprocessors);
  device.blocks_per_multiprocessor = 1 + static_cast<int>(bits.below(3));
  if (under_test() == kind::emulated_hip) return;
  constexpr std::size_t shared_kib[] = {64, 99, 163, 227};
  device.shared_memory_per_block = shared_kib[bits.below(4)] << 10;
}

void plan_in_system(fault which, std::size_t nth) {
  if (which == fault::allocation) return emulator::fail_allocations(nth);
  emulator::fail_call(nth);
}

bool call_off_in_system() {
  const bool struck = !emulator::failure_pending();
  emulator::fail_call(0);
  emulator::fail_allocations(0);
  return struck;
}

std::size_t slowness() { return 1; }
std::size_t launches() { return emulator::counts().launches; }
void fail_functor() { emulator::detail::trap(); }
bool has_pending_error() { return cudaGetLastError() != cudaSuccess; }

void restart() {
  impel::detail::watcher_of_vectors = nullptr;
  cudaDeviceReset();
}

std::size_t live_blocks() {
  cudaDeviceSynchronize();
  return emulator::live_allocations();
}

}  // namespace property::machine
