// Stable sort by the bits of the keys: splits by top digits until a bucket fits in cache, and
// finishes it there from the low digits up. Bits that do not vary cost no pass.
#pragma once

#include "../on_device.h"
#include "crowded_keys.h"
#include "merge_sort.h"
#include "simd/column_sort.h"
#include "simd/short_sort.h"
#include "streaming.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// Heavier rows cost more to move in every pass than they do to compare.
template <class Rows>
inline constexpr bool suits_radix_sort = Rows::plain&& Rows::row_bytes <= 32;

template <class Rows>
inline constexpr bool suits_network =
    !Rows::has_values && simd::has_short_sort<typename Rows::key_type>;

template <class Rows>
inline constexpr index_t longest_insertion = suits_network<Rows> ? 4 : insertion_limit;

/// Sorts into `to`, which may be `from`, and returns true, if the rows are few and of that kind.
template <class Rows, class Key>
bool sorted_by_network([[maybe_unused]] Rows from, [[maybe_unused]] index_t n,
                       [[maybe_unused]] Rows to, [[maybe_unused]] sort_bits<Key> bits) {
  if constexpr (suits_network<Rows>) {
    return n <= simd::longest_short_sort<Key> &&
           simd::short_sort(from.keys, n, to.keys, bits.flip != 0);
  } else {
    return false;
  }
}

/// One thread's sorting. Its bench is scratch that stays in that thread's cache.
template <class Rows>
class radix_sorter {
  using Key = typename Rows::key_type;
  using bits_t = radix_bits_t<Key>;
  static constexpr bool deals_columns = !Rows::has_values && simd::has_column_sort<Key>;

 public:
  /// Fewer rows than this sort faster by merging.
  static constexpr index_t fewest_rows = 64;
  static constexpr index_t cached_rows = (index_t{384} << 10) / Rows::row_bytes;

  /// The size of the bench for sorting `n` rows.
  static index_t bench_rows(index_t n) {
    const index_t cached = lesser(n, cached_rows);
    const index_t for_groups = n > cached_rows ? most_buckets * group : 0;
    if constexpr (deals_columns) {
      return larger(larger(2 * cached, for_groups), simd::column_sorter<Key>::room_for(cached));
    } else {
      return n > cached_rows ? larger(2 * cached, for_groups) : 0;
    }
  }

  /// Calls `split` with a digit that parts `n` rows into buckets that fit in cache. Some bit
  /// varies. A sample can mislead, so only the first split of a sort goes by one.
  template <class Split>
  static void choose_digit(const Key* keys, index_t n, sort_bits<Key> bits, bits_t varying,
                           bool is_first, const Split& split) {
    const int high = detail::bit_width(varying);
    const auto of_width = [high](int wanted) {
      const int width = lesser(high, lesser(wanted, int{widest_digit}));
      return digit{high - width, width};
    };
    const int enough = detail::bit_width(n / (cached_rows - cached_rows / 8));
    const digit even = of_width(larger(enough, n < (1 << 20) ? 6 : 8));
    // Crowded keys need every bit that they can get, and touch few of the added buckets.
    const bool crowded = n > cached_rows && serial::crowd_together(keys, n, bits, even);
    const digit top = crowded ? of_width(widest_digit) : even;
    if (crowded && is_first && top.shift > 0) {
      serial::stretch_digit(keys, n, bits, top, even.buckets(), split);
    } else {
      split(top);
    }
  }

  radix_sorter(sort_bits<Key> bits, Rows bench, index_t bench_size)
      : bits_(bits), bench_(bench), has_bench_(bench_size > 0) {}

  /// Sorts `from`, leaving the result there or, if `to_other`, in `other`.
  void sort(Rows from, Rows other, index_t n, bool to_other) const {
    if (n <= longest_insertion<Rows> ||
        !serial::sorted_by_network(from, n, to_other ? other : from, bits_))
      sort_by_bits(from, other, n, to_other, false);
  }

  /// The same for rows that no network takes.
  void sort_by_bits(Rows from, Rows other, index_t n, bool to_other, bool is_first) const {
    if (n < fewest_rows) return serial::sort_rows(from, other, n, to_other, bits_);
    if constexpr (deals_columns) {
      if (n <= cached_rows && simd::column_sorter<Key>(bench_.keys, n, bits_.flip != 0)
                                  .sort(from.keys, to_other ? other.keys : from.keys))
        return;
    }
    bits_t varying = bits_.varying_at_a_glance(from.keys, n);
    if (varying == 0) varying = bits_.varying(from.keys, n, from.keys[0]);
    if (varying == 0) {
      if (to_other) other.take_all(from, n);
    } else if (n > cached_rows) {
      choose_digit(from.keys, n, bits_, varying, is_first,
                   [&](auto top) { split_and_sort(from, other, n, to_other, top); });
    } else {
      sort_in_cache(from, other, n, to_other, varying);
    }
  }

  /// Moves `n` rows to the places of their buckets, and advances those. `total` rows go to `to`.
  template <class Digit>
  void scatter(Rows from, index_t n, Rows to, index_t total, Digit which, index_t* places) const {
    if (total <= 16 * cached_rows) return scatter_directly(from, n, to, which, places);
    scatter_in_groups(from, n, to, which, places);
  }

 private:
  static constexpr index_t group =
      larger<index_t>(Rows::has_values ? 16 : 128 / sizeof(Key), 64 / sizeof(Key));
  static constexpr int most_passes = 3;

  IMPEL_INLINE static void expect_row(Rows to, index_t place) {
    serial::expect_store(to.keys + place);
    if constexpr (Rows::has_values) serial::expect_store(to.values + place);
  }

  template <class Digit, class Count>
  void scatter_directly(Rows from, index_t n, Rows to, Digit which, Count* places) const {
    const sort_bits<Key> bits = bits_;
    IMPEL_HOST_UNROLL
    for (index_t i = 0; i < n; ++i) {
      const Key key = from.keys[i];
      const Count place = places[which.of(bits.of(key))]++;
      expect_row(to, place);
      detail::construct(to.keys + place, key);
      if constexpr (Rows::has_values) Rows::put(to.values + place, from.values[i]);
    }
  }

  /// Gathers each bucket's rows on the bench, and writes them as whole cache lines.
  template <class Digit>
  [[gnu::noinline]] void scatter_in_groups(Rows from, index_t n, Rows to, Digit which,
                                           index_t* places) const {
    const sort_bits<Key> bits = bits_;
    const Rows bench = bench_;
    // A row's slot in its group is the same as its place's, so that whole groups are aligned.
    std::uint32_t slots[most_buckets];
    for (index_t bucket = 0; bucket < which.buckets(); ++bucket) {
      slots[bucket] = static_cast<std::uint32_t>(bucket * group + places[bucket] % group);
    }
    // A bucket's first group may begin with rows that another bucket or thread writes.
    const auto write_until = [&](index_t bucket, index_t end) {
      const index_t start = bucket * group + (places[bucket] & (group - 1));
      const Rows target = to + std::exchange(places[bucket], places[bucket] + end - start);
      if (end - start == group) return stream_group(target, bench + start);
      target.take_all(bench + start, end - start);
    };
    const auto gather = [&](const Key& key, [[maybe_unused]] index_t i)
        __attribute__((always_inline)) {
      const std::size_t bucket = which.of(bits.of(key));
      std::uint32_t slot = slots[bucket];
      expect_row(bench, slot);
      detail::construct(bench.keys + slot, key);
      if constexpr (Rows::has_values) Rows::put(bench.values + slot, from.values[i]);
      if (__builtin_expect(++slot % group == 0, 0)) {
        write_until(static_cast<index_t>(bucket), slot);
        slot -= group;
      }
      slots[bucket] = slot;
    };
    index_t i = 0;
    for (; i + 4 <= n; i += 4) {
      serial::fetch(from.keys, i + lead<Key>);
      if constexpr (Rows::has_values) serial::fetch(from.values, i + lead<Key>);
      // Keys that are read early are ready when a full group has upset the branch predictor.
      const Key keys[] = {from.keys[i], from.keys[i + 1], from.keys[i + 2], from.keys[i + 3]};
      IMPEL_HOST_UNROLL
      for (index_t k = 0; k < 4; ++k) gather(keys[k], i + k);
    }
    for (; i < n; ++i) gather(from.keys[i], i);
    for (index_t bucket = 0; bucket < which.buckets(); ++bucket) write_until(bucket, slots[bucket]);
    end_streaming();
  }

  IMPEL_INLINE static void stream_group(Rows to, Rows from) {
    serial::stream_bytes<group * sizeof(Key)>(to.keys, from.keys);
    if constexpr (Rows::has_values) {
      serial::stream_bytes<group * sizeof(*to.values)>(to.values, from.values);
    }
  }

  template <class Digit>
  [[gnu::noinline]] void split_and_sort(Rows from, Rows other, index_t n, bool to_other,
                                        Digit top) const {
    index_t places[most_buckets];
    serial::count_digits(from.keys, n, bits_, top, places);
    to_places(places, top.buckets());
    scatter(from, n, other, n, top, places);
    for (index_t bucket = 0, start = 0; bucket < top.buckets(); start = places[bucket++]) {
      sort(other + start, from + start, places[bucket] - start, !to_other);
    }
  }

  /// Sorts by enough of the top bits to part nearly all rows, and then sorts the ties.
  void sort_in_cache(Rows from, Rows other, index_t n, bool to_other, bits_t varying) const {
    const int high = detail::bit_width(varying);
    const int span = high - serial::low_zeros(varying);
    const int size_bits = detail::bit_width(n);
    const int widest = lesser(larger(size_bits - 3, 7), int{widest_digit});
    // Most floating-point data uses few of its exponents.
    const int enough =
        divide_up(size_bits + ((varying & infinity_bits<Key>) != 0 ? 10 : 4), widest);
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
      to_places(places, which.buckets());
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
      if (i - start <= longest_insertion<Rows>) {
        serial::insertion_sort(data + start, i - start, bits);
      } else {
        sort(data + start, other + start, i - start, false);
      }
    }
  }

  template <class Count>
  static void to_places(Count* counts, index_t buckets) {
    Count total = 0;
    for (index_t bucket = 0; bucket < buckets; ++bucket) {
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
  if (serial::finish_presorted(c, data, n, bits) || serial::sorted_by_network(data, n, data, bits))
    return;
  const index_t bench_rows = radix_sorter<Rows>::bench_rows(n);
  const spare_rows<Rows> spare(c, n);
  const spare_rows<Rows> bench(c, bench_rows);
  radix_sorter<Rows>(bits, bench.get(), bench_rows).sort_by_bits(data, spare.get(), n, false, true);
}

IMPEL_ANY_SIDE
template <class Key, class Values>
IMPEL_HOST_DEVICE void run_radix_sort(context& c, Key* keys, Values values, length n,
                                      bool descending) {
  using Rows = rows<Key, Values>;
  const sort_bits<Key> bits(descending);
  // A kernel's stack has no room for the counts.
  if constexpr (on_host && suits_radix_sort<Rows>) {
    if (!IMPEL_ON_DEVICE() && n.get() > longest_insertion<Rows>) {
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
