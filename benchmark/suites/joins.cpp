// Joins n / 16 rows with n. Thrust has no join, so it sorts, searches and expands, as its users do.
// The rows that end in `by_sorting` take that route under Impel too.
#include <thrust/binary_search.h>
#include <thrust/copy.h>
#include <thrust/fill.h>
#include <thrust/for_each.h>
#include <thrust/scan.h>
#include <thrust/scatter.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>

#include "../harness/trial.h"
#include "realistic.h"

#ifdef IMPEL_VERSION_MAJOR
#include <impel/join.h>
#endif

namespace bench::joins {

/// Each side draws numbers, for which keys stand. The short side has each number below its length
/// once, but for these choices of `work`:
///   run_length  it has fewer numbers, each so many times
///   few         half of it is one number, which 32 rows of the long side have
/// `key_mask` is 0 where the keys are the numbers themselves.
template <class Key>
struct draw_side {
  workload work;
  u64 short_rows;
  bool is_short;

  BENCH_HOST_DEVICE Key operator()(u64 i) const {
    const u64 number = is_short ? short_number(i) : long_number(i);
    if (work.key_mask == 0) return static_cast<Key>(number);
    if (work.keys == distribution::sorted)
      return static_cast<Key>(number * 32 + scramble(number) % 32);
    return static_cast<Key>(scramble(number));
  }

  BENCH_HOST_DEVICE u64 shuffled(u64 i) const { return i * 0x9e3779b1U % short_rows; }

  BENCH_HOST_DEVICE u64 short_number(u64 i) const {
    if (work.keys == distribution::few && i % 2 == 0) return short_rows;
    return work.keys == distribution::sorted ? i : shuffled(i) / work.run_length;
  }

  BENCH_HOST_DEVICE u64 long_number(u64 i) const {
    const u64 bits = scramble(i + 1);
    switch (work.keys) {
      case distribution::sorted:
        return i * short_rows / work.n;
      case distribution::equal:
        return 1;
      case distribution::few:
        return i < 32 ? short_rows : bits % short_rows;
      case distribution::zipf: {
        unsigned octaves = 1;
        while (u64{2} << octaves <= short_rows) ++octaves;
        return shuffled(zipf_below{octaves}(bits));
      }
      default:
        return bits % short_rows;
    }
  }
};

struct hash_pair {
  const u32* left;
  const u32* right;
  BENCH_HOST_DEVICE u64 operator()(u32 i) const { return scramble(u64{left[i]} << 32 | right[i]); }
};

template <class Key>
struct tables {
  array<Key> left;
  array<Key> right;
  array<u32> left_rows;
  array<u32> right_rows;
  u32 pairs = 0;

  explicit tables(const workload& work, std::size_t short_rows)
      : left(workload{short_rows}, draw_side<Key>{work, short_rows, true}),
        right(work, draw_side<Key>{work, short_rows, false}),
        left_rows(workload{3 * work.n + 64}),
        right_rows(workload{3 * work.n + 64}) {}

  /// The same for the pairs in any order.
  u64 checksum() {
    return thrust::transform_reduce(thrust::device, from_zero(), from_zero() + pairs,
                                    hash_pair{left_rows.begin(), right_rows.begin()}, u64{pairs},
                                    thrust::plus<u64>());
  }
};

/// Turns a pair's right row, as a place among the searched keys, into both positions.
struct complete_pair {
  const u32* firsts;
  const u32* offsets;
  const u32* left_order;
  const u32* right_order;
  u32* left_rows;
  u32* right_rows;

  BENCH_HOST_DEVICE void operator()(u32 pair) const {
    const u32 row = right_rows[pair];
    left_rows[pair] = left_order[firsts[row] + pair - offsets[row]];
    if (right_order) right_rows[pair] = right_order[row];
  }
};

/// Sorts the short side, and the long one too if that is quicker, since its searches then follow
/// each other. Every array is allocated off the clock.
template <class Key, std::size_t Ratio>
u64 time_sorting(timer& clock, const workload& work) {
  tables<Key> sides(work, work.n / Ratio + (work.n < Ratio));
  const workload short_side{static_cast<std::size_t>(sides.left.end() - sides.left.begin())};
  array<Key> left(short_side);
  array<u32> left_order(short_side);
  array<Key> right(work);
  array<u32> right_order(work);
  array<u32> firsts(work);
  array<u32> counts(workload{work.n + 1});
  array<u32> offsets(workload{work.n + 1});
  const auto sort = [](array<Key>& from, array<Key>& keys, array<u32>& order) {
    thrust::copy(policy(), from.begin(), from.end(), keys.begin());
    thrust::sequence(policy(), order.begin(), order.end());
    thrust::sort_by_key(policy(), keys.begin(), keys.end(), order.begin());
  };
  measure_quicker(clock, [&](timer& with, bool sorts_both) {
    with.measure([&] {
      sort(sides.left, left, left_order);
      if (sorts_both) sort(sides.right, right, right_order);
      array<Key>& sought = sorts_both ? right : sides.right;
      thrust::lower_bound(policy(), left.begin(), left.end(), sought.begin(), sought.end(),
                          firsts.begin());
      thrust::upper_bound(policy(), left.begin(), left.end(), sought.begin(), sought.end(),
                          counts.begin());
      thrust::transform(policy(), counts.begin(), counts.end() - 1, firsts.begin(), counts.begin(),
                        thrust::minus<u32>());
      thrust::exclusive_scan(policy(), counts.begin(), counts.end(), offsets.begin());
      sides.pairs = offsets[work.n];
      u32* const rows = sides.right_rows.begin();
      thrust::fill_n(policy(), rows, sides.pairs, 0);
      thrust::scatter_if(policy(), from_zero(), from_zero() + work.n, offsets.begin(),
                         counts.begin(), rows);
      thrust::inclusive_scan(policy(), rows, rows + sides.pairs, rows, thrust::maximum<u32>());
      thrust::for_each_n(
          policy(), from_zero(), sides.pairs,
          complete_pair{firsts.begin(), offsets.begin(), left_order.begin(),
                        sorts_both ? right_order.begin() : nullptr, sides.left_rows.begin(), rows});
    });
  });
  return sides.checksum();
}

template <class Key, std::size_t Ratio>
u64 time_join(timer& clock, const workload& work) {
#ifdef IMPEL_VERSION_MAJOR
  tables<Key> sides(work, work.n / Ratio + (work.n < Ratio));
  clock.measure([&] {
    const auto ends =
        impel::join(policy(), sides.left.begin(), sides.left.end(), sides.right.begin(),
                    sides.right.end(), sides.left_rows.begin(), sides.right_rows.begin());
    sides.pairs = static_cast<u32>(ends.first - sides.left_rows.begin());
  });
  return sides.checksum();
#else
  return time_sorting<Key, Ratio>(clock, work);
#endif
}

struct is_set {
  BENCH_HOST_DEVICE bool operator()(bool flag) const { return flag; }
};

/// The rows of one side that have a match. Thrust sorts a copy of the other, and searches it.
template <bool OfShort, bool BySorting = false>
u64 time_semi_join(timer& clock, const workload& work) {
  tables<u32> sides(work, work.n / 16 + 1);
  array<u32>& left = OfShort ? sides.left : sides.right;
  array<u32>& right = OfShort ? sides.right : sides.left;
  u32* const rows = sides.left_rows.begin();
  u32* end = rows;
#ifdef IMPEL_VERSION_MAJOR
  if (!BySorting) {
    clock.measure([&] {
      end = impel::semi_join(policy(), left.begin(), left.end(), right.begin(), right.end(), rows);
    });
    return checksum(rows, end);
  }
#endif
  u32* const sorted = sides.right_rows.begin();
  array<bool> is_found(workload{work.n + 1});
  clock.measure([&] {
    u32* const sorted_end = thrust::copy(policy(), right.begin(), right.end(), sorted);
    thrust::sort(policy(), sorted, sorted_end);
    thrust::binary_search(policy(), sorted, sorted_end, left.begin(), left.end(), is_found.begin());
    end = thrust::copy_if(policy(), from_zero(), from_zero() + (left.end() - left.begin()),
                          is_found.begin(), rows, is_set{});
  });
  return checksum(rows, end);
}

workload keys_of(distribution keys, bool is_dense, std::size_t repeats = 1) {
  workload work;
  work.keys = keys;
  work.key_mask = is_dense ? 0 : ~u64{0};
  work.run_length = repeats;
  return work;
}

bool add_usual(const char* name, const workload& work) {
  return add_variant(name, work,
                     {{"join_u32", time_join<u32, 16>},
                      {"join_u64", time_join<u64, 16>},
                      {"join_by_sorting", time_sorting<u32, 16>},
                      {"semi_join_long", time_semi_join<false>},
                      {"semi_join_short", time_semi_join<true>},
                      {"semi_join_short_by_sorting", time_semi_join<true, true>}});
}

template <std::size_t Ratio = 16>
bool add_hard(const char* name, const workload& work) {
  return add_variant(
      name, work,
      {{"join_u32", time_join<u32, Ratio>}, {"join_by_sorting", time_sorting<u32, Ratio>}});
}

const bool added = add_usual("dense", keys_of(distribution::uniform, true)) &&
                   add_usual("scrambled", keys_of(distribution::uniform, false)) &&
                   add_usual("dense_zipf", keys_of(distribution::zipf, true)) &&
                   add_usual("scrambled_zipf", keys_of(distribution::zipf, false)) &&
                   add_hard("one_key", keys_of(distribution::equal, false)) &&
                   add_hard("one_common_key", keys_of(distribution::few, false)) &&
                   add_hard("repeats_4", keys_of(distribution::uniform, false, 4)) &&
                   add_hard("repeats_256", keys_of(distribution::uniform, false, 256)) &&
                   add_hard("sorted", keys_of(distribution::sorted, true)) &&
                   add_hard<1>("equal_sides", keys_of(distribution::uniform, false)) &&
                   add_hard<1>("equal_sides_sorted", keys_of(distribution::sorted, false));

}  // namespace bench::joins
