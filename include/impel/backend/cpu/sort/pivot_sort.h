// Quicksort for bare integer keys that are skewed. A digit parts few of those; a pivot, half.
#pragma once

#include "../simd/compact.h"
#include "../simd/network.h"
#include "merge_sort.h"
#include "radix_digits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// Equal integers are identical, so it cannot be seen that the sort is not stable.
template <class Rows, class Key = typename Rows::key_type>
inline constexpr bool suits_pivots =
    !Rows::has_values && simd::fits_lane<Key> && radix_bits_are_key<Key>;

/// The median of three medians of three.
template <class Key>
Key choose_pivot(const Key* keys, index_t n) {
  const auto median = [](Key a, Key b, Key c) {
    return detail::larger(detail::lesser(a, b), detail::lesser(detail::larger(a, b), c));
  };
  const index_t step = n / 9;
  const auto median_from = [&](index_t i) {
    return median(keys[i], keys[i + step], keys[i + 2 * step]);
  };
  return median(median_from(0), median_from(3 * step), median_from(6 * step));
}

/// Sorts `from`, leaving the result there or, if `to_other`, in `other`. After `splits` levels of
/// pivots it merges, so no order of the keys takes quadratic time.
template <class Rows, class Key>
void sort_by_pivots(Rows from, Rows other, index_t n, bool to_other, sort_bits<Key> bits,
                    int splits) {
  constexpr index_t leaf = tuning::pivot_leaf_bytes / sizeof(Key);
  const bool descending = bits.flip != 0;
  const auto differs = [&](Key key) { return key != from.keys[0]; };
  if (serial::first_true(detail::map_view(differs, from.keys), n) == n) {
    if (to_other) other.take_all(from, n);
  } else if (n <= leaf) {
    simd::short_sort(from.keys, n, to_other ? other.keys : from.keys, descending);
  } else if (splits == 0) {
    serial::sort_rows(from, other, n, to_other, bits);
  } else {
    const Key pivot = serial::choose_pivot(from.keys, n);
    IMPEL_NOTE_PATH("pivots");
    index_t front = simd::part_round(from.keys, n, other.keys, pivot, descending, false);
    if (front == 0) front = simd::part_round(from.keys, n, other.keys, pivot, descending, true);
    serial::sort_by_pivots(other, from, front, !to_other, bits, splits - 1);
    serial::sort_by_pivots(other + front, from + front, n - front, !to_other, bits, splits - 1);
  }
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
