// Rows that read a range and return one value.
#pragma once

#include <thrust/count.h>
#include <thrust/extrema.h>
#include <thrust/find.h>
#include <thrust/reduce.h>

#include "../harness/data.h"

namespace bench {

template <class T>
u64 time_reduce(timer& clock, const workload& work) {
  array<T> in(work, draw_term<T>{});
  T sum{};
  measure_pass(clock, work, std::tie(in),
               [&] { sum = api::reduce(policy(), in.begin(), in.end(), T{}); });
  return to_bits(sum);
}

template <class T>
u64 time_count(timer& clock, const workload& work) {
  array<T> in(work, draw_key<T>{work});
  const T wanted = in[work.n / 2];
  std::ptrdiff_t found = 0;
  measure_pass(clock, work, std::tie(in),
               [&] { found = api::count(policy(), in.begin(), in.end(), wanted); });
  return to_bits(found);
}

struct wide_square {
  BENCH_HOST_DEVICE u64 operator()(u64 item) const { return item * item; }
};

template <class T>
u64 time_transform_reduce(timer& clock, const workload& work) {
  array<T> in(work, draw_key<T>{work});
  u64 sum = 0;
  measure_pass(clock, work, std::tie(in), [&] {
    sum = api::transform_reduce(policy(), in.begin(), in.end(), wide_square{}, u64{0},
                                thrust::plus<u64>());
  });
  return sum;
}

template <class T>
u64 time_max_element(timer& clock, const workload& work) {
  array<T> in(work, draw_key<T>{work});
  T* largest = nullptr;
  measure_pass(clock, work, std::tie(in),
               [&] { largest = api::max_element(policy(), in.begin(), in.end()); });
  return to_bits(largest - in.begin());
}

/// The item is a hundredth of the way in.
template <class T>
u64 time_find_early(timer& clock, const workload& work) {
  array<T> in(work, draw_key<T>{work});
  const T wanted = in[work.n / 100];
  T* found = nullptr;
  measure_pass(clock, work, std::tie(in),
               [&] { found = api::find(policy(), in.begin(), in.end(), wanted); });
  return to_bits(found - in.begin());
}

}  // namespace bench
