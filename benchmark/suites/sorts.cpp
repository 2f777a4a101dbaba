// A CPU's sorts beside the libraries that specialise in them. Equal keys carry equal values, so a
// sort that is not stable gives the same checksum.
#include <thrust/sort.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "../harness/data.h"
#include "../varied/workloads.h"

#if !defined(BENCH_SPECIALIST) && !defined(BENCH_STANDARD_POLICY)
#define BENCH_IMPEL
#include <impel/selection.h>
#endif

namespace bench {

static_assert(is_cpu, "the suite `sorts` is for CPUs: choose the backend omp, tbb or serial");

/// Keeps the order of the bits, and gives floating-point keys both signs and a fraction.
template <class T>
struct draw_number {
  workload work;

  T operator()(u64 i) const {
    const u64 bits = draw_key<u64>{work}(i);
    if constexpr (std::is_same_v<T, float>) {
      return static_cast<T>(static_cast<std::int32_t>(bits)) / 1024;
    } else if constexpr (std::is_same_v<T, double>) {
      return static_cast<T>(static_cast<std::int64_t>(bits)) / 1024;
    } else {
      return static_cast<T>(bits);
    }
  }
};

template <class T>
u64 time_numbers(timer& clock, const workload& work) {
  array<T> keys(work);
  clock.measure([&] { keys.fill(draw_number<T>{work}); },
                [&] { api::sort(policy(), keys.begin(), keys.end()); });
  return keys.checksum();
}

/// The peers have no such call. They sort words that were packed off the clock.
u64 time_by_key(timer& clock, const workload& work) {
  const draw_number<u32> key{work};
  const auto value = [&](u64 i) { return static_cast<u32>(scramble(key(i))); };
  array<u64> pairs(work);
#ifdef BENCH_IMPEL
  array<u32> keys(work);
  array<u32> values(work);
  const auto prepare = [&] {
    keys.fill(key);
    values.fill(value);
  };
  clock.measure(prepare,
                [&] { thrust::sort_by_key(policy(), keys.begin(), keys.end(), values.begin()); });
  thrust::transform(policy(), keys.begin(), keys.end(), values.begin(), pairs.begin(),
                    [](u64 high, u64 low) { return high << 32 | low; });
#else
  clock.measure([&] { pairs.fill([&](u64 i) { return u64{key(i)} << 32 | value(i); }); },
                [&] { api::sort(policy(), pairs.begin(), pairs.end()); });
#endif
  return pairs.checksum();
}

bool add_on_four_distributions(std::initializer_list<row> rows) {
  return add_distributions({{"uniform", distribution::uniform},
                            {"zipf", distribution::zipf},
                            {"almost_sorted", distribution::almost_sorted},
                            {"few", distribution::few}},
                           rows);
}

const bool has_number_sorts = add_on_four_distributions({
    {"sort_u32", time_numbers<u32>},
    {"sort_u64", time_numbers<u64>},
    {"sort_float", time_numbers<float>},
    {"sort_double", time_numbers<double>},
    {"sort_by_key", time_by_key},
});

#if defined(BENCH_IPS4O) || !defined(BENCH_SPECIALIST)

/// The comparators' rows are stable wherever the library can be.
template <class T, class Compare>
void sort_with(T* first, T* last, Compare less) {
#ifdef BENCH_SPECIALIST
  api::sort(policy(), first, last, less);
#else
  api::stable_sort(policy(), first, last, less);
#endif
}

/// The long elements' rows take a sixteenth as many.
workload shortened(workload work) {
  work.n /= 16;
  return work;
}

template <std::size_t Bytes>
u64 time_records(timer& clock, const workload& whole) {
  using words = std::array<u32, Bytes / sizeof(u32)>;
  const workload work = Bytes > 16 ? shortened(whole) : whole;
  const auto draw = [&](u64 i) {
    const u64 key = draw_key<u64>{work}(i);
    words item{};
    item.fill(static_cast<u32>(scramble(key)));
    std::memcpy(item.data(), &key, sizeof key);
    return item;
  };
  const auto key_of = [](const words& item) { return u64{item[1]} << 32 | item[0]; };
  const auto less = [=](const words& a, const words& b) { return key_of(a) < key_of(b); };
  array<words> items(work);
  clock.measure([&] { items.fill(draw); }, [&] { sort_with(items.begin(), items.end(), less); });
  return items.checksum();
}

/// Numbers in decimal, padded to one length so that they keep their order.
u64 time_strings(timer& clock, const workload& whole) {
  const workload work = shortened(whole);
  std::vector<std::string> unsorted(work.n);
  for (std::size_t i = 0; i < work.n; ++i) {
    const std::string digits = std::to_string(draw_key<u64>{work}(work.first_draw + i));
    unsorted[i] = std::string(20 - digits.size(), '0') + digits;
  }
  std::vector<std::string> items;
  clock.measure([&] { items = std::vector<std::string>(unsorted); },
                [&] { sort_with(items.data(), items.data() + work.n, std::less<>()); });
  u64 sum = 0;
  for (const std::string& item : items) sum = scramble(sum + std::hash<std::string>()(item));
  return sum;
}

const bool has_comparator_sorts = add_on_four_distributions({
    {"records_16", time_records<16>},
    {"records_100", time_records<100>},
    {"strings", time_strings},
});

#endif

#ifndef BENCH_SPECIALIST

u64 time_median(timer& clock, const workload& work) {
  array<u32> keys(work);
  u32* const middle = keys.begin() + work.n / 2;
  clock.measure([&] { keys.fill(draw_number<u32>{work}); },
                [&] { api::nth_element(policy(), keys.begin(), middle, keys.end()); });
  return *middle;
}

const bool has_median = add_on_four_distributions({{"nth_element", time_median}});

#endif

}  // namespace bench
