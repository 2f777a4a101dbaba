// Stable sort by the bits of the keys: splits by top digits until a bucket fits in cache, and
// finishes it there from the low digits up. Bits that do not vary cost no pass.
#pragma once

#include "../on_device.h"
#include "find.h"
#include "merge_sort.h"
#include "radix_digits.h"
#include "streaming.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// Heavier rows cost more to move in every pass than they do to compare.
template <class Rows>
inline constexpr bool suits_radix_sort = Rows::plain&& Rows::row_bytes <= 32;

/// One thread's sorting. Its bench is scratch that stays in that thread's cache.
template <class Rows>
class radix_sorter {
  using Key = typename Rows::key_type;
  using bits_t = radix_bits_t<Key>;

 public:
  /// Fewer rows than this sort faster by merging.
  static constexpr index_t fewest_rows = 64;
  static constexpr index_t cached_rows = (index_t{384} << 10) / Rows::row_bytes;

  /// The size of the bench for sorting `n` rows.
  static index_t bench_rows(index_t n) {
    return n <= cached_rows ? 0 : larger(2 * cached_rows, most_buckets * group);
  }

  /// The digit that splits `n` rows into buckets that fit in cache. Its width is 0 if no bit
  /// varies.
  static digit top_digit(bits_t varying, index_t n) {
    const int high = serial::bit_width(varying);
    const int enough = serial::bit_width(n / (cached_rows - cached_rows / 8));
    const int width =
        lesser(high, lesser(larger(enough, n < (1 << 20) ? 6 : 8), int{widest_digit}));
    return {high - width, width};
  }

  radix_sorter(sort_bits<Key> bits, Rows bench, index_t bench_size)
      : bits_(bits), bench_(bench), has_bench_(bench_size > 0) {}

  /// Sorts `from`, leaving the result there or, if `to_other`, in `other`.
  void sort(Rows from, Rows other, index_t n, bool to_other) const {
    if (n < fewest_rows) return serial::sort_rows(from, other, n, to_other, bits_);
    bits_t varying = bits_.varying_at_a_glance(from.keys, n);
    if (varying == 0) varying = bits_.varying(from.keys, n, from.keys[0]);
    if (varying == 0) {
      if (to_other) other.take_all(from, n);
    } else if (n > cached_rows) {
      split_and_sort(from, other, n, to_other, top_digit(varying, n));
    } else {
      sort_in_cache(from, other, n, to_other, varying);
    }
  }

  /// Moves `n` rows to the places of their buckets, and advances those. `total` rows go to `to`.
  void scatter(Rows from, index_t n, Rows to, index_t total, digit which, index_t* places) const {
    if (total <= 16 * cached_rows) return scatter_directly(from, n, to, which, places);
    scatter_in_groups(from, n, to, which, places);
  }

 private:
  static constexpr index_t group =
      larger<index_t>(Rows::has_values ? 16 : 128 / sizeof(Key), 64 / sizeof(Key));
  static constexpr int most_passes = 3;

  template <class Count>
  void scatter_directly(Rows from, index_t n, Rows to, digit which, Count* places) const {
    const sort_bits<Key> bits = bits_;
    IMPEL_HOST_UNROLL
    for (index_t i = 0; i < n; ++i) {
      const Key key = from.keys[i];
      const Count place = places[which.of(bits.of(key))]++;
      detail::construct(to.keys + place, key);
      if constexpr (Rows::has_values) Rows::put(to.values + place, from.values[i]);
    }
  }

  /// Gathers each bucket's rows on the bench, and writes them as whole cache lines.
  [[gnu::noinline]] void scatter_in_groups(Rows from, index_t n, Rows to, digit which,
                                           index_t* places) const {
    const sort_bits<Key> bits = bits_;
    const Rows bench = bench_;
    index_t firsts[most_buckets];
    for (index_t bucket = 0; bucket < which.buckets(); ++bucket) firsts[bucket] = places[bucket];
    // The group that ends at `end` may begin with rows that another bucket or thread writes.
    const auto write_part = [&](index_t bucket, index_t end) {
      const index_t start = larger(firsts[bucket], (end - 1) & -group);
      (to + start).take_all(bench + (bucket * group + (start & (group - 1))), end - start);
    };
    for (index_t i = 0; i < n; ++i) {
      const auto bucket = static_cast<index_t>(which.of(bits.of(from.keys[i])));
      const index_t place = places[bucket]++;
      const index_t slot = place & (group - 1);
      bench.take(bucket * group + slot, from, i);
      if (__builtin_expect(slot != group - 1, 1)) continue;
      if (place - slot < firsts[bucket]) {
        write_part(bucket, place + 1);
      } else {
        stream_group(to + (place - slot), bench + bucket * group);
      }
    }
    for (index_t bucket = 0; bucket < which.buckets(); ++bucket) {
      if (places[bucket] % group != 0) write_part(bucket, places[bucket]);
    }
    end_streaming();
  }

  IMPEL_INLINE static void stream_group(Rows to, Rows from) {
    serial::stream_bytes<group * sizeof(Key)>(to.keys, from.keys);
    if constexpr (Rows::has_values) {
      serial::stream_bytes<group * sizeof(*to.values)>(to.values, from.values);
    }
  }

  [[gnu::noinline]] void split_and_sort(Rows from, Rows other, index_t n, bool to_other,
                                        digit top) const {
    index_t places[most_buckets];
    serial::count_digits(from.keys, n, bits_, top, places);
    to_places(places, top);
    scatter(from, n, other, n, top, places);
    for (index_t bucket = 0, start = 0; bucket < top.buckets(); start = places[bucket++]) {
      sort(other + start, from + start, places[bucket] - start, !to_other);
    }
  }

  /// Sorts by enough of the top bits to part nearly all rows, and then sorts the ties.
  void sort_in_cache(Rows from, Rows other, index_t n, bool to_other, bits_t varying) const {
    const int high = serial::bit_width(varying);
    const int span = high - serial::low_zeros(varying);
    const int size_bits = serial::bit_width(n);
    const int widest = lesser(larger(size_bits - 3, 7), int{widest_digit});
    // Most floating-point data uses few of its exponents.
    const int enough = divide_up(size_bits + (radix_bits_are_key<Key> ? 4 : 10), widest);
    const int all = divide_up(span, widest);
    const int passes = lesser(all <= enough + 1 ? all : enough, int{most_passes});
    const int width = lesser(widest, divide_up(span, passes));
    const int low = larger(high - passes * width, high - span);
    const Rows result = to_other ? other : from;
    sort_by_digits(from, other, n, result, {low, width}, passes);
    if (low > high - span) sort_ties(result, to_other ? from : other, n, low);
  }

  template <int Passes>
  void count_passes(const Key* keys, index_t n, digit lowest, std::uint32_t* counts) const {
    const sort_bits<Key> bits = bits_;
    const digit bottom{0, lowest.width};
    for (index_t i = 0; i < n; ++i) {
      auto rest = bits.of(keys[i]) >> lowest.shift;
      for (int pass = 0; pass < Passes; ++pass, rest >>= lowest.width) {
        ++counts[pass * count_stride + static_cast<index_t>(bottom.of(rest))];
      }
    }
  }

  [[gnu::noinline]] void sort_by_digits(Rows from, Rows other, index_t n, Rows result, digit which,
                                        int passes) const {
    std::uint32_t counts[most_passes * count_stride];
    for (int pass = 0; pass < passes; ++pass) {
      __builtin_memset(counts + pass * count_stride, 0, sizeof(*counts) << which.width);
    }
    if (passes == 1) count_passes<1>(from.keys, n, which, counts);
    if (passes == 2) count_passes<2>(from.keys, n, which, counts);
    if (passes == 3) count_passes<3>(from.keys, n, which, counts);
    Rows next = has_bench_ ? bench_ : other;
    Rows after_next = has_bench_ ? bench_ + n : from;
    for (int pass = 0; pass < passes; ++pass, which.shift += which.width) {
      std::uint32_t* const places = counts + pass * count_stride;
      if (places[which.of(bits_.of(from.keys[0]))] == n) continue;
      to_places(places, which);
      scatter_directly(from, n, next, which, places);
      from = next;
      std::swap(next, after_next);
    }
    if (from.keys != result.keys) result.take_all(from, n);
  }

  void sort_ties(Rows data, Rows other, index_t n, int low) const {
    const sort_bits<Key> bits = bits_;
    const auto ties = [&](index_t i) {
      return (bits.of(data.keys[i - 1]) ^ bits.of(data.keys[i])) >> low == 0;
    };
    for (index_t i = 1; i < n; ++i) {
      if (!ties(i)) continue;
      const index_t start = i - 1;
      for (++i; i < n && ties(i);) ++i;
      if (i - start <= insertion_limit) {
        serial::insertion_sort(data + start, i - start, bits);
      } else {
        sort(data + start, other + start, i - start, false);
      }
    }
  }

  template <class Count>
  static void to_places(Count* counts, digit which) {
    Count total = 0;
    for (index_t bucket = 0; bucket < which.buckets(); ++bucket) {
      counts[bucket] = std::exchange(total, total + counts[bucket]);
    }
  }

  static constexpr index_t count_stride = most_buckets + 16;

  sort_bits<Key> bits_;
  Rows bench_;
  bool has_bench_;
};

template <class Rows>
void sort_by_radix(context& c, Rows data, index_t n, sort_bits<typename Rows::key_type> bits) {
  if (serial::first_true(descents<typename Rows::key_type>{data.keys, bits}, n - 1) == n - 1)
    return;
  const index_t bench_rows = radix_sorter<Rows>::bench_rows(n);
  const spare_rows<Rows> spare(c, n);
  const spare_rows<Rows> bench(c, bench_rows);
  radix_sorter<Rows>(bits, bench.get(), bench_rows).sort(data, spare.get(), n, false);
}

IMPEL_ANY_SIDE
template <class Key, class Values>
IMPEL_HOST_DEVICE void run_radix_sort(context& c, Key* keys, Values values, length n,
                                      bool descending) {
  using Rows = rows<Key, Values>;
  const sort_bits<Key> bits(descending);
  // A kernel's stack has no room for the counts.
  if constexpr (on_host && suits_radix_sort<Rows>) {
    if (!IMPEL_ON_DEVICE() && n.get() > insertion_limit) {
      return serial::sort_by_radix(c, Rows{keys, values}, n.get(), bits);
    }
  } else if constexpr (sorts_by_position<Rows>) {
    if (n.get() > insertion_limit)
      return serial::radix_sort_by_position(c, keys, values, n.get(), descending);
  }
  serial::run_merge_sort(c, keys, values, n, bits);
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
