// Rows over keys and values. The standard library has none of these.
#pragma once

#include <thrust/binary_search.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>

#include "ordering.h"

namespace bench {

template <class T>
u64 time_scan_by_key(timer& clock, const workload& work) {
  array<u32> keys(work, draw_run{work.run_length});
  array<T> in(work, draw_term<T>{});
  array<T> out(work);
  measure_pass(clock, work, std::tie(keys, in, out), [&] {
    thrust::inclusive_scan_by_key(policy(), keys.begin(), keys.end(), in.begin(), out.begin());
  });
  return out.checksum();
}

template <class T>
u64 time_reduce_by_key(timer& clock, const workload& work) {
  array<u32> keys(work, draw_run{work.run_length});
  array<T> in(work, draw_term<T>{});
  array<u32> run_keys(work);
  array<T> sums(work);
  thrust::pair<u32*, T*> ends{};
  measure_pass(clock, work, std::tie(keys, in, run_keys, sums), [&] {
    ends = thrust::reduce_by_key(policy(), keys.begin(), keys.end(), in.begin(), run_keys.begin(),
                                 sums.begin());
  });
  return checksum(run_keys.begin(), ends.first) + checksum(sums.begin(), ends.second);
}

template <class Value>
u64 time_sort_by_key(timer& clock, const workload& work) {
  array<u32> keys(work);
  array<Value> values(work);
  clock.measure(
      [&] {
        keys.fill(draw_key<u32>{work});
        values.fill(draw_term<Value>{});
      },
      [&] { thrust::stable_sort_by_key(policy(), keys.begin(), keys.end(), values.begin()); });
  return keys.checksum() + values.checksum();
}

/// Sorts three arrays: two zipped as the keys, or two zipped as the values.
template <bool ZipKeys>
u64 time_sort_zipped(timer& clock, const workload& work) {
  array<u32> a(work);
  array<u32> b(work);
  array<u32> c(work);
  const auto prepare = [&] {
    a.fill(draw_key<u32>{work, 1});
    b.fill(draw_key<u32>{work, 2});
    c.fill(draw_key<u32>{work, 3});
  };
  const auto zip = [](u32* x, u32* y) {
    return thrust::make_zip_iterator(thrust::make_tuple(x, y));
  };
  clock.measure(prepare, [&] {
    if constexpr (ZipKeys) {
      thrust::stable_sort_by_key(policy(), zip(a.begin(), b.begin()), zip(a.end(), b.end()),
                                 c.begin());
    } else {
      thrust::stable_sort_by_key(policy(), a.begin(), a.end(), zip(b.begin(), c.begin()));
    }
  });
  return a.checksum() + 3 * b.checksum() + 5 * c.checksum();
}

/// Looks up n / 8 random queries in n / 2 keys.
template <class T>
u64 time_lower_bound(timer& clock, const workload& work) {
  array<T> keys(work);
  T* keys_end = sort_halves(keys, work);
  workload asked = with_dense_keys(work);
  asked.n /= 8;
  array<T> queries(asked, draw_key<T>{asked, 2});
  array<u32> places(asked);
  clock.measure([&] {
    thrust::lower_bound(policy(), keys.begin(), keys_end, queries.begin(), queries.end(),
                        places.begin());
  });
  return places.checksum();
}

}  // namespace bench
