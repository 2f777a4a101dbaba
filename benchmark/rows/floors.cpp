// What no library can beat: starting parallel work and waiting for it, and copying n 32-bit items.
#include <cstring>
#include <stdexcept>

#include "../harness/data.h"

#ifdef __HIP__
#define BENCH_RUNTIME(name) hip##name
#else
#define BENCH_RUNTIME(name) cuda##name
#endif

namespace bench {

#if defined(__CUDACC__) || defined(__HIP__)

__global__ void empty_kernel() {}

void require_success(BENCH_RUNTIME(Error_t) status) {
  if (status != BENCH_RUNTIME(Success)) {
    throw std::runtime_error(BENCH_RUNTIME(GetErrorString)(status));
  }
}

void start_and_wait() {
  empty_kernel<<<1, 1>>>();
  require_success(BENCH_RUNTIME(StreamSynchronize)(nullptr));
}

void move_items(const u32* from, u32* to, std::size_t n) {
  require_success(
      BENCH_RUNTIME(MemcpyAsync)(to, from, n * sizeof(u32), BENCH_RUNTIME(MemcpyDeviceToDevice)));
  require_success(BENCH_RUNTIME(StreamSynchronize)(nullptr));
}

#else

void start_and_wait() {
#pragma omp parallel
  {
#pragma omp flush
  }
}

void move_items(const u32* from, u32* to, std::size_t n) {
  constexpr std::size_t piece = std::size_t{1} << 16;
#pragma omp parallel for if (n > piece)
  for (std::size_t at = 0; at < n; at += piece) {
    std::memcpy(to + at, from + at, (n - at < piece ? n - at : piece) * sizeof(u32));
  }
}

#endif

u64 time_launch(timer& clock, const workload& /*work*/) {
  clock.measure(start_and_wait);
  return 0;
}

u64 time_move(timer& clock, const workload& work) {
  array<u32> in(work, draw_key<u32>{work});
  array<u32> out(work);
  measure_pass(clock, work, std::tie(in, out),
               [&] { move_items(in.begin(), out.begin(), work.n); });
  return out.checksum();
}

const bool has_floors = add_rows({{"floor_launch", time_launch}, {"floor_move", time_move}});

}  // namespace bench
