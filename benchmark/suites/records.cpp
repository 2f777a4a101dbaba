// sort_by, beside the sort by a comparator that Thrust's users write. In the rows `compare_*` Impel
// takes that comparator too.
#include <thrust/sort.h>

#include <string>
#include <vector>

#include "../harness/data.h"
#include "../varied/workloads.h"

#ifdef IMPEL_VERSION_MAJOR
#include <impel/sort_by.h>
#endif

namespace bench {

struct hit {
  u32 cell;
  float depth;
  u32 id;
  u32 flags;
};

struct draw_hit {
  workload work;

  BENCH_HOST_DEVICE hit operator()(u64 i) const {
    const u64 bits = scramble(~i);
    return {draw_key<u32>{work}(i), fraction(bits), static_cast<u32>(i), static_cast<u32>(bits)};
  }
};

/// Each order is a projection, and the same as a comparator.
struct by_cell {
  BENCH_HOST_DEVICE static u32 key(const hit& a) { return a.cell; }
  BENCH_HOST_DEVICE bool operator()(const hit& a, const hit& b) const { return a.cell < b.cell; }
};

struct by_cell_and_depth {
  BENCH_HOST_DEVICE static auto key(const hit& a) { return thrust::make_tuple(a.cell, a.depth); }
  BENCH_HOST_DEVICE bool operator()(const hit& a, const hit& b) const {
    return a.cell != b.cell ? a.cell < b.cell : a.depth < b.depth;
  }
};

struct by_text {
  static const std::string& key(const std::string& a) { return a; }
  bool operator()(const std::string& a, const std::string& b) const { return a < b; }
};

template <class Order>
struct hit_key {
  BENCH_HOST_DEVICE auto operator()(const hit& a) const { return Order::key(a); }
};

template <bool Projects, class Order, class T, class Projection>
void sort_in(T* first, T* last, [[maybe_unused]] Projection projection) {
#ifdef IMPEL_VERSION_MAJOR
  if constexpr (Projects) return impel::sort_by(policy(), first, last, projection);
#endif
  thrust::stable_sort(policy(), first, last, Order{});
}

template <bool Projects, class Order>
u64 time_hits(timer& clock, const workload& work) {
  array<hit> hits(work);
  clock.measure([&] { hits.fill(draw_hit{work}); },
                [&] { sort_in<Projects, Order>(hits.begin(), hits.end(), hit_key<Order>{}); });
  return hits.checksum();
}

bool add_on_each_kind_of_key(std::initializer_list<row> rows) {
  workload narrow;
  narrow.key_mask = 0xffff;
  return add_rows(rows) && add_variant("16bit", narrow, rows) &&
         add_distributions({{"zipf", distribution::zipf}, {"few", distribution::few}}, rows);
}

const bool has_hits = add_on_each_kind_of_key({
    {"sort_by_one", time_hits<true, by_cell>},
    {"compare_one", time_hits<false, by_cell>},
    {"sort_by_two", time_hits<true, by_cell_and_depth>},
    {"compare_two", time_hits<false, by_cell_and_depth>},
});

#if !defined(__CUDACC__) && !defined(__HIP__)

/// A sixteenth as many strings, with a common prefix.
template <bool Projects>
u64 time_strings(timer& clock, const workload& work) {
  std::vector<std::string> unsorted(work.n / 16);
  for (std::size_t i = 0; i < unsorted.size(); ++i)
    unsorted[i] = "customer/" + std::to_string(draw_key<u32>{work}(work.first_draw + i));
  std::vector<std::string> items;
  clock.measure(
      [&] { items = std::vector<std::string>(unsorted); },
      [&] { sort_in<Projects, by_text>(items.data(), items.data() + items.size(), by_text::key); });
  u64 sum = 0;
  for (const std::string& item : items) sum = scramble(sum + std::hash<std::string>()(item));
  return sum;
}

const bool has_strings = add_on_each_kind_of_key({
    {"sort_by_strings", time_strings<true>},
    {"compare_strings", time_strings<false>},
});

#endif

}  // namespace bench
