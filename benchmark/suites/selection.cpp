// top_k and its kin, histogram and run_length_encode. Where CUB has no selection, it sorts, as
// its users must.
#include <algorithm>

#include "../harness/data.h"
#include "../varied/workloads.h"

#ifdef BENCH_CUB
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_run_length_encode.cuh>
#if __has_include(<cub/device/device_topk.cuh>)
#include <thrust/sort.h>

#include <cub/device/device_topk.cuh>
#define BENCH_CUB_TOP_K
#endif

#include "cub_call.h"
#else
#include <impel/reduce.h>
#include <impel/selection.h>
#endif

namespace bench {

workload of_length(std::size_t n) {
  workload work;
  work.n = n;
  return work;
}

/// The time of one read, which no selection can beat.
u64 time_sum(timer& clock, const workload& work) {
  array<u32> in(work, draw_key<u32>{work});
  array<u32> sum(of_length(1));
#ifdef BENCH_CUB
  measure_cub(clock, [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceReduce::Sum(scratch, bytes, in.begin(), sum.begin(), work.n);
  });
#else
  clock.measure([&] { impel::reduce_into(policy(), in.begin(), in.end(), sum.begin()); });
#endif
  return sum.checksum();
}

enum class choice { top, partial, median };

/// Finds the `Most` greatest keys, or the median.
template <choice Choice, std::size_t Most = 1>
u64 time_selection(timer& clock, const workload& work) {
  array<u32> in(work, draw_key<u32>{work});
  array<u32> out(work);
  const std::size_t k = std::min(Most, work.n);
  const std::size_t first = Choice == choice::median ? work.n / 2 : 0;
#ifdef BENCH_CUB_TOP_K
  if (Choice == choice::top) {
    namespace execution = cuda::execution;
    const auto in_any_order = execution::require(execution::determinism::not_guaranteed,
                                                 execution::output_ordering::unsorted);
    measure_cub(clock, [&](void* scratch, std::size_t& bytes) {
      return cub::DeviceTopK::MaxKeys(scratch, bytes, in.begin(), out.begin(),
                                      static_cast<u32>(work.n), static_cast<u32>(k), in_any_order);
    });
    // Off the clock, though Impel's time includes its sort.
    thrust::sort(thrust::device, out.begin(), out.begin() + k, thrust::greater<u32>());
    return checksum(out.begin(), out.begin() + k);
  }
#endif
#ifdef BENCH_CUB
  measure_cub(clock, [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceRadixSort::SortKeysDescending(scratch, bytes, in.begin(), out.begin(),
                                                    static_cast<u32>(work.n));
  });
#else
  const auto refill = [&] { out.fill(draw_key<u32>{work}); };
  const impel::greater<u32> order;
  u32* const items = out.begin();
  if (Choice == choice::top) {
    clock.measure([&] { impel::top_k(policy(), in.begin(), in.end(), k, items); });
  } else if (Choice == choice::partial) {
    clock.measure(refill,
                  [&] { impel::partial_sort(policy(), items, items + k, out.end(), order); });
  } else {
    clock.measure(refill,
                  [&] { impel::nth_element(policy(), items, items + first, out.end(), order); });
  }
#endif
  return checksum(out.begin() + first, out.begin() + first + k);
}

/// Keys that fill the samples' range: [0, 256) for bytes, and else [0, 2^24).
template <class T>
struct draw_sample {
  workload work;

  BENCH_HOST_DEVICE T operator()(u64 i) const {
    constexpr u64 range = sizeof(T) == 1 ? 1 << 8 : 1 << 24;
    const u64 bits = draw_key<u64>{work}(i);
    switch (work.keys) {
      case distribution::sorted:
      case distribution::reversed:
        return static_cast<T>(bits * range / work.n % range);
      case distribution::normal:
        return static_cast<T>(bits * range >> 32);
      default:
        return static_cast<T>(bits % range);
    }
  }
};

template <class T, int Bins>
u64 time_histogram(timer& clock, const workload& work) {
  using bound = std::conditional_t<sizeof(T) == 1, int, T>;
  const bound lower = 0;
  const bound upper = sizeof(T) == 1 ? 1 << 8 : 1 << 24;
  array<T> in(work, draw_sample<T>{work});
  array<u32> counts(of_length(Bins));
#ifdef BENCH_CUB
  measure_cub(clock, [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceHistogram::HistogramEven(scratch, bytes, in.begin(), counts.begin(), Bins + 1,
                                               lower, upper, static_cast<int>(work.n));
  });
#else
  clock.measure([&] {
    impel::histogram(policy(), in.begin(), in.end(), counts.begin(), counts.end(), lower, upper);
  });
#endif
  return counts.checksum();
}

struct square_edge {
  BENCH_HOST_DEVICE float operator()(u64 i) const { return static_cast<float>(256 * i * i); }
};

u64 time_histogram_edges(timer& clock, const workload& work) {
  constexpr int bins = 256;
  array<float> in(work, draw_sample<float>{work});
  array<float> edges(of_length(bins + 1), square_edge{});
  array<u32> counts(of_length(bins));
#ifdef BENCH_CUB
  measure_cub(clock, [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceHistogram::HistogramRange(scratch, bytes, in.begin(), counts.begin(),
                                                bins + 1, edges.begin(), static_cast<int>(work.n));
  });
#else
  clock.measure([&] {
    impel::histogram(policy(), in.begin(), in.end(), counts.begin(), counts.end(), edges.begin());
  });
#endif
  return counts.checksum();
}

u64 time_run_length_encode(timer& clock, const workload& work) {
  array<u32> in(work, draw_run{work.run_length});
  array<u32> values(work);
  array<u32> lengths(work);
#ifdef BENCH_CUB
  array<u32> runs(of_length(1));
  measure_cub(clock, [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceRunLengthEncode::Encode(scratch, bytes, in.begin(), values.begin(),
                                              lengths.begin(), runs.begin(),
                                              static_cast<int>(work.n));
  });
#else
  clock.measure([&] {
    impel::run_length_encode(policy(), in.begin(), in.end(), values.begin(), lengths.begin());
  });
#endif
  return values.checksum() + lengths.checksum();
}

bool add_in_every_distribution(std::initializer_list<row> rows) {
  return add_rows(rows) && add_distributions(rows);
}

const bool has_selection = add_rows({
                               {"reduce", time_sum},
                               {"top_10000", time_selection<choice::top, 10000>},
                               {"top_1000000", time_selection<choice::top, 1000000>},
                               {"run_length_encode", time_run_length_encode},
                           }) &&
                           add_in_every_distribution({
                               {"top_100", time_selection<choice::top, 100>},
                               {"partial_sort_100", time_selection<choice::partial, 100>},
                               {"median", time_selection<choice::median>},
                               {"histogram_u8_256", time_histogram<std::uint8_t, 256>},
                               {"histogram_u32_256", time_histogram<u32, 256>},
                               {"histogram_float_256", time_histogram<float, 256>},
                               {"histogram_edges_256", time_histogram_edges},
                               {"histogram_u32_4096", time_histogram<u32, 4096>},
                               {"histogram_u32_65536", time_histogram<u32, 65536>},
                               {"histogram_u32_1048576", time_histogram<u32, 1048576>},
                           });

}  // namespace bench
