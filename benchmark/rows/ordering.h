// Rows that sort, or combine sorted ranges.
#pragma once

#include <thrust/merge.h>
#include <thrust/set_operations.h>
#include <thrust/sort.h>

#include "sorts.h"

namespace bench {

/// Leaves ties, so that the checksum also tests stability.
struct by_upper_bits {
  BENCH_HOST_DEVICE bool operator()(u32 a, u32 b) const { return a / 16 < b / 16; }
};

template <class T>
u64 time_sort_comparator(timer& clock, const workload& work) {
  array<T> keys(work);
  clock.measure([&] { keys.fill(draw_key<T>{work}); },
                [&] { api::stable_sort(policy(), keys.begin(), keys.end(), by_upper_bits{}); });
  return keys.checksum();
}

/// Keys below about 2n, so that two ranges of them share some.
inline workload with_dense_keys(workload work) {
  work.key_mask = 2 * (work.n + work.short_by) - 1;
  return work;
}

/// Fills `keys` with two sorted halves, and returns where the second starts.
template <class T>
T* sort_halves(array<T>& keys, const workload& work) {
  keys.fill(draw_key<T>{with_dense_keys(work)});
  T* middle = keys.begin() + work.n / 2;
  thrust::sort(thrust::device, keys.begin(), middle);
  thrust::sort(thrust::device, middle, keys.end());
  return middle;
}

template <class T>
u64 time_merge(timer& clock, const workload& work) {
  array<T> in(work);
  array<T> out(work);
  const auto half = sort_halves(in, work) - in.begin();
  measure_pass(clock, work, std::tie(in, out), [&] {
    api::merge(policy(), in.begin(), in.begin() + half, in.begin() + half, in.end(), out.begin());
  });
  return out.checksum();
}

template <class T>
u64 time_set_intersection(timer& clock, const workload& work) {
  array<T> in(work);
  array<T> out(work);
  const auto half = sort_halves(in, work) - in.begin();
  T* end = nullptr;
  measure_pass(clock, work, std::tie(in, out), [&] {
    end = api::set_intersection(policy(), in.begin(), in.begin() + half, in.begin() + half,
                                in.end(), out.begin());
  });
  return checksum(out.begin(), end);
}

}  // namespace bench
