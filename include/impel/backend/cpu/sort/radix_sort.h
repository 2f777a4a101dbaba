// Stable sort by the bits of the keys: splits by top digits until a bucket fits in cache, and
// finishes it there from the low digits up. Bits that do not vary cost no pass.
#pragma once

#include "../../common/search_steps.h"
#include "../simd/column_sort.h"
#include "../simd/network.h"
#include "pivot_sort.h"
#include "radix_digits.h"
#include "sample_sort.h"
#include "scatter_rows.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

template <class Rows>
inline constexpr bool suits_radix_sort =
    Rows::plain&& Rows::row_bytes <= tuning::heaviest_radix_row_bytes;

template <class Rows>
inline constexpr bool suits_network =
    !Rows::has_values && simd::has_short_sort<typename Rows::key_type>;

template <class Rows>
inline constexpr index_t longest_insertion = suits_network<Rows> ? 4 : tuning::longest_insertion;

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

/// One thread's sorting. Its cache buffer is scratch that stays in that thread's cache.
template <class Rows>
class radix_sorter {
  using Key = typename Rows::key_type;
  using bits_t = radix_bits_t<Key>;
  static constexpr bool deals_columns = !Rows::has_values && simd::has_column_sort<Key>;

 public:
  static constexpr index_t cached_rows = tuning::bucket_bytes / Rows::row_bytes;

  /// The size of the cache buffer for sorting `n` rows.
  static index_t buffer_rows(index_t n) {
    const index_t cached = lesser(n, cached_rows);
    const index_t for_groups = n > cached_rows ? most_buckets * group_rows<Rows> : 0;
    if constexpr (deals_columns) {
      return detail::larger(larger(2 * cached, for_groups),
                            simd::column_sorter<Key>::room_for(cached));
    } else {
      return n > cached_rows ? larger(2 * cached, for_groups) : 0;
    }
  }

  /// Calls `use` with a digit that parts `n` rows into buckets that fit in cache. Some bit
  /// varies. A sample can mislead, so only the first split of a sort goes by one.
  template <class Use>
  static void choose_digit(const Key* keys, index_t n, sort_bits<Key> bits, bits_t varying,
                           bool is_first, const Use& use) {
    const int enough = detail::bit_width(n / (cached_rows - cached_rows / 8));
    const digit even =
        serial::top_digit(varying, larger(enough, n < tuning::wide_split_from ? 6 : 8));
    // Skewed keys need every bit that they can get, and touch few of the added buckets.
    const bool skewed = n > cached_rows && serial::is_skewed(keys, n, bits, even, 16);
    const digit top = skewed ? serial::top_digit(varying) : even;
    if (skewed && is_first && top.shift > 0) {
      serial::adapt_digit(keys, n, bits, top, even.buckets(), use);
    } else {
      use(top);
    }
  }

  radix_sorter(sort_bits<Key> bits, Rows cache_buffer, index_t buffer_size)
      : bits_(bits), cache_buffer_(cache_buffer), has_cache_buffer_(buffer_size > 0) {}

  /// Sorts `from`, leaving the result there or, if `to_other`, in `other`.
  void sort(Rows from, Rows other, index_t n, bool to_other) const {
    if (n <= longest_insertion<Rows> ||
        !serial::sorted_by_network(from, n, to_other ? other : from, bits_))
      sort_by_bits(from, other, n, to_other, false);
  }

  /// The same for rows that no network takes.
  void sort_by_bits(Rows from, Rows other, index_t n, bool to_other, bool is_first) const {
    if (n < tuning::fewest_radix_rows) return serial::sort_rows(from, other, n, to_other, bits_);
    if constexpr (deals_columns) {
      if (n <= cached_rows && simd::column_sorter<Key>(cache_buffer_.keys, n, bits_.flip != 0)
                                  .sort(from.keys, to_other ? other.keys : from.keys))
        return;
    }
    bits_t varying = bits_.varying_at_a_glance(from.keys, n);
    if (varying == 0) varying = bits_.varying(from.keys, n, from.keys[0]);
    if (varying == 0) {
      if (to_other) other.take_all(from, n);
    } else if (prefers_pivots(from.keys, n, varying)) {
      if constexpr (suits_pivots<Rows>)
        serial::sort_by_pivots(from, other, n, to_other, bits_, 2 * detail::bit_width(n));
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
    if (total <= nearly_cached_rows)
      return serial::scatter_directly(from, n, to, bits_, which, places);
    serial::scatter_in_groups(from, n, to, bits_, which, places, cache_buffer_);
  }

 private:
  static constexpr index_t nearly_cached_rows = tuning::near_buckets * cached_rows;
  static constexpr int most_passes = 3;

  /// Pivots need many passes, so the keys must be near the cache.
  bool prefers_pivots(const Key* keys, index_t n, bits_t varying) const {
    const digit top = serial::top_digit(varying);
    if (!suits_pivots<Rows> || top.shift == 0 || n > nearly_cached_rows) return false;
    return (deals_columns && n <= cached_rows) || serial::is_skewed(keys, n, bits_, top, 32);
  }

  template <class Digit>
  [[gnu::noinline]] void split(Rows from, Rows other, index_t n, Digit top) const {
    IMPEL_NOTE_PATH("radix split");
    index_t places[most_buckets];
    serial::count_digits(from.keys, n, bits_, top, places);
    to_places(places, top.buckets());
    scatter(from, n, other, n, top, places);
  }

  /// The buckets are found again by searching. Their places, kept at each level of the recursion,
  /// would overflow a small stack.
  template <class Digit>
  void split_and_sort(Rows from, Rows other, index_t n, bool to_other, Digit top) const {
    split(from, other, n, top);
    for (index_t start = 0, end = 0; start < n; start = end) {
      const std::size_t bucket = top.of(bits_.of(other.keys[start]));
      const auto is_later = [&](index_t i) { return top.of(bits_.of(other.keys[i])) != bucket; };
      index_t step = 1;
      while (start + step < n && !is_later(start + step)) step *= 2;
      end = detail::first_where(start + step / 2 + 1, lesser(start + step, n), is_later);
      sort(other + start, from + start, end - start, !to_other);
    }
  }

  /// Sorts by enough of the top bits to part nearly all rows, and then sorts the ties.
  void sort_in_cache(Rows from, Rows other, index_t n, bool to_other, bits_t varying) const {
    const int high = detail::bit_width(varying);
    const int span = high - serial::low_zeros(varying);
    const int size_bits = detail::bit_width(n);
    const int widest = lesser(larger(size_bits - 3, 7), tuning::widest_digit);
    // Most floating-point data uses few of its exponents.
    const int enough =
        detail::divide_up(size_bits + ((varying & infinity_bits<Key>) != 0 ? 10 : 4), widest);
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
    IMPEL_NOTE_PATH("low digits");
    for (int pass = 0; pass < passes; ++pass) {
      __builtin_memset(counts + pass * count_stride, 0, sizeof(*counts) << which.width);
    }
    if (passes == 1) count_passes<1>(from.keys, n, which, counts);
    if (passes == 2) count_passes<2>(from.keys, n, which, counts);
    if (passes == 3) count_passes<3>(from.keys, n, which, counts);
    Rows next = has_cache_buffer_ ? cache_buffer_ : other;
    Rows after_next = has_cache_buffer_ ? cache_buffer_ + n : from;
    for (int pass = 0; pass < passes; ++pass, which.shift += which.width) {
      std::uint32_t* const places = counts + pass * count_stride;
      if (places[which.of(bits_.of(from.keys[0]))] == n) continue;
      to_places(places, which.buckets());
      serial::scatter_directly(from, n, next, bits_, which, places);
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
      bool all_equal = true;
      for (; i < n && ties(i); ++i) all_equal &= bits.of(data.keys[i]) == bits.of(data.keys[start]);
      if (all_equal) continue;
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
  Rows cache_buffer_;
  bool has_cache_buffer_;
};

template <class Rows>
void sort_by_radix(context& c, Rows data, index_t n, sort_bits<typename Rows::key_type> bits) {
  if (serial::finish_presorted(c, data, n, bits)) return;
  if (!c.is_query() && serial::sorted_by_network(data, n, data, bits)) return;
  const index_t buffer_rows = radix_sorter<Rows>::buffer_rows(n);
  const spare_rows<Rows, cpu_context> spare(c, n);
  const spare_rows<Rows, cpu_context> cache_buffer(c, buffer_rows);
  if (c.is_query()) return;
  radix_sorter<Rows>(bits, cache_buffer.get(), buffer_rows)
      .sort_by_bits(data, spare.get(), n, false, true);
}

IMPEL_ANY_SIDE
template <class Key, class Values>
IMPEL_HOST_DEVICE void run_radix_sort(context& c, Key* keys, Values values, length n,
                                      bool descending) {
  using Rows = rows<Key, Values>;
  const sort_bits<Key> bits(descending);
  // A kernel's stack has no room for the counts.
  if constexpr (on_host && suits_radix_sort<Rows>) {
    if (!IMPEL_ON_DEVICE() && c.length_of(n) > longest_insertion<Rows>) {
      return serial::sort_by_radix(c, Rows{keys, values}, c.length_of(n), bits);
    }
  } else if constexpr (sorts_by_position<Rows>) {
    if (c.length_of(n) > tuning::longest_insertion)
      return serial::radix_sort_by_position(c, keys, values, c.length_of(n), descending);
  }
  serial::run_merge_sort(c, keys, values, n, bits);
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
