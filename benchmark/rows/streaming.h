// Rows that pass over a range once and write as they go.
#pragma once

#include <thrust/copy.h>
#include <thrust/for_each.h>
#include <thrust/partition.h>
#include <thrust/scan.h>
#include <thrust/unique.h>

#include "../harness/data.h"

namespace bench {

struct increment {
  BENCH_HOST_DEVICE void operator()(u32& item) const { ++item; }
};

struct scale_and_add {
  BENCH_HOST_DEVICE u32 operator()(u32 x, u32 y) const { return 5 * x + y; }
};

class keep_share {
 public:
  explicit keep_share(const workload& work) : of_256_(work.kept_percent * 256 / 100) {}

  template <class T>
  BENCH_HOST_DEVICE bool operator()(const T& item) const {
    return static_cast<u32>(to_bits(item) & 255) < of_256_;
  }

 private:
  u32 of_256_;
};

template <class T>
u64 time_for_each(timer& clock, const workload& work) {
  array<T> items(work, draw_key<T>{work});
  measure_in_place(
      clock, work, std::tie(items), [&] { items.fill(draw_key<T>{work}); },
      [&] { api::for_each(policy(), items.begin(), items.end(), increment{}); });
  return items.checksum();
}

template <class T>
u64 time_transform(timer& clock, const workload& work) {
  array<T> x(work, draw_key<T>{work, 1});
  array<T> y(work, draw_key<T>{work, 2});
  array<T> out(work);
  measure_pass(clock, work, std::tie(x, y, out), [&] {
    api::transform(policy(), x.begin(), x.end(), y.begin(), out.begin(), scale_and_add{});
  });
  return out.checksum();
}

template <class T>
u64 time_inclusive_scan(timer& clock, const workload& work) {
  array<T> in(work, draw_term<T>{});
  array<T> out(work);
  measure_pass(clock, work, std::tie(in, out),
               [&] { api::inclusive_scan(policy(), in.begin(), in.end(), out.begin()); });
  return out.checksum();
}

template <class T>
u64 time_copy_if(timer& clock, const workload& work) {
  array<T> in(work, draw_key<T>{work});
  array<T> out(work);
  T* end = nullptr;
  measure_pass(clock, work, std::tie(in, out), [&] {
    end = api::copy_if(policy(), in.begin(), in.end(), out.begin(), keep_share(work));
  });
  return checksum(out.begin(), end);
}

template <class T>
u64 time_stable_partition(timer& clock, const workload& work) {
  array<T> items(work, draw_key<T>{work});
  T* middle = nullptr;
  measure_in_place(
      clock, work, std::tie(items), [&] { items.fill(draw_key<T>{work}); },
      [&] {
        middle = api::stable_partition(policy(), items.begin(), items.end(), keep_share(work));
      });
  return items.checksum() + to_bits(middle - items.begin());
}

template <class T>
u64 time_unique(timer& clock, const workload& work) {
  array<T> items(work, draw_run{work.run_length});
  T* end = nullptr;
  measure_in_place(
      clock, work, std::tie(items), [&] { items.fill(draw_run{work.run_length}); },
      [&] { end = api::unique(policy(), items.begin(), items.end()); });
  return checksum(items.begin(), end);
}

}  // namespace bench
