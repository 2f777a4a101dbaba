// The segmented algorithms on 32-bit items, beside CUB's, on several shapes of segments.
#include <thrust/for_each.h>

#include <algorithm>
#include <vector>

#include "../harness/data.h"
#include "../harness/trial.h"

#ifdef BENCH_CUB
#include <cub/device/device_for.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_radix_sort.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <cub/device/device_segmented_sort.cuh>

#include "cub_call.h"
#else
#include <impel/segmented.h>
#endif

namespace bench::segmented {

/// `keys` chooses how the sizes of segments vary, and `run_length` is their mean.
std::size_t draw_size(const workload& work, u64 segment) {
  const u64 bits = scramble(segment + 1);
  switch (work.keys) {
    case distribution::equal:
      return work.run_length;
    case distribution::few:  // Nine in ten are empty.
      return bits % 10 == 0 ? scramble(bits) % (20 * work.run_length + 1) : 0;
    case distribution::zipf:  // One in k has at least k items.
      return work.n / (1 + bits % work.n);
    default:
      return bits % (2 * work.run_length + 1);
  }
}

struct segments {
  thrust::device_vector<int> offsets;
  int items;
  int count;

  explicit segments(const workload& work) : items(static_cast<int>(work.n)) {
    std::vector<int> list{0};
    for (std::size_t end = 0; end < work.n; list.push_back(static_cast<int>(end))) {
      end += std::min(work.n - end, draw_size(work, list.size()));
    }
    offsets.assign(list.data(), list.data() + list.size());
    count = static_cast<int>(list.size()) - 1;
  }

  const int* begin() const { return thrust::raw_pointer_cast(offsets.data()); }
  const int* end() const { return begin() + count + 1; }
};

/// The work of for_each_segment_item.
struct write_place {
  u32* out;

  BENCH_HOST_DEVICE void operator()(std::int64_t segment, std::int64_t rank,
                                    std::int64_t position) const {
    out[position] = static_cast<u32>(segment * 31 + rank);
  }
};

struct segment_of {
  const int* offsets;
  int count;

  BENCH_HOST_DEVICE u32 operator()(u64 position) const {
    int low = 0;
    for (int high = count - 1; low < high;) {
      const int middle = (low + high + 1) / 2;
      if (offsets[middle] <= static_cast<int>(position)) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return static_cast<u32>(low);
  }
};

struct search_and_write {
  segment_of find;
  write_place write;

  BENCH_HOST_DEVICE void operator()(int position) const {
    const u32 segment = find(static_cast<u64>(position));
    write(segment, position - find.offsets[segment], position);
  }
};

const draw_key<u32> any_key{};

u64 time_reduce(timer& clock, const workload& work) {
  const segments list(work);
  array<u32> in(work, any_key);
  array<u32> out(workload{static_cast<std::size_t>(list.count)});
#ifdef BENCH_CUB
  measure_cub(clock, [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceSegmentedReduce::Sum(scratch, bytes, in.begin(), out.begin(), list.count,
                                           list.begin(), list.begin() + 1);
  });
#else
  clock.measure([&] {
    impel::segmented_reduce(policy(), in.begin(), in.end(), list.begin(), list.end(), out.begin());
  });
#endif
  return out.checksum();
}

/// CUB has no scan over offsets, so it gets each item's segment as a key, off the clock.
u64 time_scan(timer& clock, const workload& work) {
  const segments list(work);
  array<u32> in(work, any_key);
  array<u32> out(work);
#ifdef BENCH_CUB
  array<u32> keys(work, segment_of{list.begin(), list.count});
  measure_cub(clock, [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceScan::InclusiveSumByKey(scratch, bytes, keys.begin(), in.begin(), out.begin(),
                                              list.items);
  });
#else
  clock.measure([&] {
    impel::segmented_scan(policy(), in.begin(), in.end(), list.begin(), list.end(), out.begin());
  });
#endif
  return out.checksum();
}

/// CUB has no such algorithm, so each of its threads searches the offsets.
u64 time_for_each(timer& clock, const workload& work) {
  const segments list(work);
  array<u32> out(work);
  const write_place write{out.begin()};
#ifdef BENCH_CUB
  const search_and_write visit{{list.begin(), list.count}, write};
  measure_cub(clock, [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceFor::Bulk(scratch, bytes, list.items, visit);
  });
#else
  clock.measure([&] { impel::for_each_segment_item(policy(), list.begin(), list.end(), write); });
#endif
  return out.checksum();
}

#ifdef BENCH_CUB
/// Times the quicker of CUB's two sorts. It may leave its result in either buffer, which
/// `use(keys, values)` is given.
template <bool HasValues, class Use>
void measure_better_sort(timer& clock, const workload& work, const segments& list, u32* keys_in,
                         u32* values_in, const std::function<void()>& fill, Use use) {
  array<u32> spare_keys(work);
  array<u32> spare_values(work);
  cub::DoubleBuffer<u32> keys(keys_in, spare_keys.begin());
  cub::DoubleBuffer<u32> values(values_in, spare_values.begin());
  const auto measure = [&](timer& with, bool by_radix) {
    const auto sort = [&](void* scratch, std::size_t& bytes) {
      const int* starts = list.begin();
      keys.selector = values.selector = 0;
      if constexpr (HasValues) {
        return by_radix
                   ? cub::DeviceSegmentedRadixSort::SortPairs(
                         scratch, bytes, keys, values, list.items, list.count, starts, starts + 1)
                   : cub::DeviceSegmentedSort::SortPairs(scratch, bytes, keys, values, list.items,
                                                         list.count, starts, starts + 1);
      } else {
        return by_radix ? cub::DeviceSegmentedRadixSort::SortKeys(scratch, bytes, keys, list.items,
                                                                  list.count, starts, starts + 1)
                        : cub::DeviceSegmentedSort::SortKeys(scratch, bytes, keys, list.items,
                                                             list.count, starts, starts + 1);
      }
    };
    measure_cub(with, sort, fill);
  };
  measure_quicker(clock, measure);
  use(keys.Current(), values.Current());
}
#endif

template <bool HasValues>
u64 time_sort(timer& clock, const workload& work) {
  const segments list(work);
  array<u32> keys(work);
  array<u32> values(work);
  const auto fill = [&] {
    keys.fill(any_key);
    if (HasValues) values.fill(draw_term<u32>{});
  };
#ifdef BENCH_CUB
  u64 sum = 0;
  measure_better_sort<HasValues>(clock, work, list, keys.begin(), values.begin(), fill,
                                 [&](const u32* sorted, const u32* carried) {
                                   sum = checksum(sorted, sorted + work.n) +
                                         (HasValues ? checksum(carried, carried + work.n) : 0);
                                 });
  return sum;
#else
  clock.measure(fill, [&] {
    if constexpr (HasValues) {
      impel::segmented_sort_by_key(policy(), keys.begin(), keys.end(), values.begin(), list.begin(),
                                   list.end());
    } else {
      impel::segmented_sort(policy(), keys.begin(), keys.end(), list.begin(), list.end());
    }
  });
  return keys.checksum() + (HasValues ? values.checksum() : 0);
#endif
}

/// Copies the front of each sorted segment, as segmented_top_k lays it out.
struct copy_front {
  const int* offsets;
  u64 k;
  const u32* sorted;
  u32* out;

  BENCH_HOST_DEVICE void operator()(u64 place) const {
    const u64 item = static_cast<u64>(offsets[place / k]) + place % k;
    if (item < static_cast<u64>(offsets[place / k + 1])) out[place] = sorted[item];
  }
};

struct draw_position {
  BENCH_HOST_DEVICE u32 operator()(u64 i) const { return static_cast<u32>(i); }
};

/// CUB sorts each segment with its positions. Numbering those, and copying the fronts, are off its
/// clock.
template <std::size_t K, distribution Keys = distribution::uniform>
u64 time_top_k(timer& clock, const workload& work) {
  const segments list(work);
  workload drawn = work;
  drawn.keys = Keys;
  array<u32> keys(work, draw_key<u32>{drawn});
  const workload rows{K * static_cast<std::size_t>(list.count)};
  array<u32> best(rows);
  array<u32> positions(rows);
#ifdef BENCH_CUB
  array<u32> numbers(work);
  const auto fill = [&] {
    keys.fill(draw_key<u32>{drawn});
    numbers.fill(draw_position{});
  };
  const auto copy_fronts = [&](const u32* sorted_keys, const u32* sorted_numbers) {
    const thrust::counting_iterator<u64> place(0);
    thrust::for_each_n(thrust::device, place, rows.n,
                       copy_front{list.begin(), K, sorted_keys, best.begin()});
    thrust::for_each_n(thrust::device, place, rows.n,
                       copy_front{list.begin(), K, sorted_numbers, positions.begin()});
  };
  measure_better_sort<true>(clock, work, list, keys.begin(), numbers.begin(), fill, copy_fronts);
#else
  clock.measure([&] {
    impel::segmented_top_k(policy(), keys.begin(), keys.end(), list.begin(), list.end(), K,
                           best.begin(), positions.begin(), impel::less<u32>());
  });
#endif
  return best.checksum() + positions.checksum();
}

workload shape_of(distribution sizes, std::size_t mean) {
  workload work;
  work.keys = sizes;
  work.run_length = mean;
  return work;
}

bool add_shape(const char* name, distribution sizes, std::size_t mean) {
  return add_variant(name, shape_of(sizes, mean),
                     {{"segmented_reduce", time_reduce},
                      {"segmented_scan", time_scan},
                      {"segmented_sort", time_sort<false>},
                      {"segmented_sort_by_key", time_sort<true>},
                      {"segmented_top_50", time_top_k<50>},
                      {"for_each_segment_item", time_for_each}});
}

const bool added =
    add_shape("tiny", distribution::uniform, 16) &&
    add_shape("one_huge", distribution::equal, ~std::size_t{0}) &&
    add_shape("mostly_empty", distribution::few, 4) &&
    add_shape("power_law", distribution::zipf, 0) &&
    add_shape("mean_4", distribution::uniform, 4) &&
    add_shape("mean_128", distribution::uniform, 128) &&
    add_shape("mean_2048", distribution::uniform, 2048) &&
    add_shape("equal_256", distribution::equal, 256) &&
    add_shape("equal_4096", distribution::equal, 4096) &&
    add_shape("equal_32768", distribution::equal, 32768) &&
    add_variant("mean_4", shape_of(distribution::uniform, 4),
                {{"segmented_top_2", time_top_k<2>}}) &&
    add_variant("equal_1024", shape_of(distribution::equal, 1024),
                {{"segmented_top_50", time_top_k<50>}}) &&
    add_variant("equal_64", shape_of(distribution::equal, 64),
                {{"segmented_top_8", time_top_k<8>}, {"segmented_top_50", time_top_k<50>}}) &&
    add_variant("equal_131072", shape_of(distribution::equal, 131072),
                {{"segmented_top_50", time_top_k<50>},
                 {"segmented_top_50_falling", time_top_k<50, distribution::reversed>},
                 {"segmented_top_1000", time_top_k<1000>}});

}  // namespace bench::segmented
