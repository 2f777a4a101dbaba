// Stable sort by the digits of the keys, from the lowest up. It finishes the sample sort's buckets,
// for the numbers that the quicksort does not take.
#pragma once

#include "sort_bits.h"
#include "splitters.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

template <class Rows, class Less = sort_bits<typename Rows::key_type>>
inline constexpr bool suits_digits =
    std::is_same_v<plain_t<Less>, sort_bits<typename Rows::key_type>>&& Rows::plain&&
        Rows::row_bytes <= tuning::heaviest_radix_row_bytes;

/// Keys of so few digits need no split to bring them into a cache.
template <class Rows>
inline constexpr bool has_few_digits = sizeof(typename Rows::key_type) <= 2;

template <class Rows>
inline constexpr index_t longest_digit_sort =
    has_few_digits<Rows> ? index_t{UINT32_MAX} : 2 * tuning::bucket_bytes / Rows::row_bytes;

/// Moves `n` rows to the places of their `digits`, and advances those.
template <class Rows, class DigitOf, class Count>
void scatter_by_digit(Rows from, index_t n, Rows to, DigitOf digit_of, Count* places,
                      index_t digits) {
  // Where a digit's rows fill several lines, the next is asked for.
  const std::uintptr_t ahead = n / digits < tuning::line_bytes ? 0 : tuning::line_bytes;
  const auto expect = [=](const void* place) {
    serial::expect_store(
        reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(place) + ahead));
  };
  IMPEL_HOST_UNROLL
  for (index_t i = 0; i < n; ++i) {
    const Count place = places[digit_of(from.keys[i])]++;
    expect(to.keys + place);
    if constexpr (Rows::has_values) expect(to.values + place);
    to.take(place, from, i);
  }
}

/// Sorts by `passes` digits of `width` bits of `number_of(key)`. Returns where that leaves the
/// rows.
template <class Rows, class NumberOf>
[[gnu::noinline]] Rows sort_by_low_digits(Rows from, Rows other, index_t n, NumberOf number_of,
                                          int width, int passes) {
  IMPEL_NOTE_PATH("low digits");
  const std::size_t mask = (std::size_t{1} << width) - 1;
  for (int shift = 0; shift < passes * width; shift += width) {
    const auto digit_of = [=](const auto& key) {
      return static_cast<std::size_t>(number_of(key) >> shift) & mask;
    };
    std::uint32_t places[1 << tuning::widest_digit];
    __builtin_memset(places, 0, sizeof(*places) << width);
    serial::visit_fetching(from.keys, n, [&](index_t i) { ++places[digit_of(from.keys[i])]; });
    if (places[digit_of(from.keys[0])] == n) continue;
    for (std::uint32_t digit = 0, total = 0; digit <= mask; ++digit)
      total += std::exchange(places[digit], total);
    serial::scatter_by_digit(from, n, other, digit_of, places, index_t{1} << width);
    std::swap(from, other);
  }
  return from;
}

/// Sorts `from`, leaving the result there or, if `to_other`, in `other`. It sorts by enough of the
/// top bits that vary to part nearly all rows, and then sorts the ties.
template <class Rows, class Key>
void sort_by_digits(Rows from, Rows other, index_t n, bool to_other, sort_bits<Key> bits) {
  if (n < tuning::fewest_radix_rows) return serial::sort_rows(from, other, n, to_other, bits);
  using number = radix_bits_t<Key>;
  const number first = bits.of(from.keys[0]);
  number least = first;
  number greatest = first;
  number varying = 0;
  serial::visit_fetching<256>(from.keys, n, [&](index_t i) {
    const number each = bits.of(from.keys[i]);
    least = detail::lesser(least, each);
    greatest = detail::larger(greatest, each);
    varying |= static_cast<number>(each ^ first);
  });
  if (varying == 0) return other.take_all(from, to_other ? n : 0);
  const int high = detail::bit_width(static_cast<number>(greatest - least));
  const int span = high + 1 - detail::bit_width(static_cast<number>(varying ^ (varying - 1U)));
  const int size_bits = detail::bit_width(n);
  const int widest = lesser(larger(size_bits - 3, 7), tuning::widest_digit);
  // Most floating-point data uses few of its exponents.
  const int enough = divide_up(size_bits + ((varying & infinity_bits<Key>) != 0 ? 10 : 4), widest);
  const int all = divide_up(span, widest);
  const int passes = all <= enough + 1 ? all : enough;
  const int width = lesser(widest, divide_up(span, passes));
  const int low = high - lesser(passes * width, span);
  const auto top_of = [=](const Key& key) {
    return static_cast<number>(bits.of(key) - least) >> low;
  };
  const Rows data = to_other ? other : from;
  const Rows sorted = serial::sort_by_low_digits(from, other, n, top_of, width, passes);
  if (sorted.keys != data.keys) data.take_all(sorted, n);
  for (index_t start = 0, end = 1; passes < all && start < n; start = end++) {
    while (end < n && top_of(data.keys[end]) == top_of(data.keys[start])) ++end;
    if (end - start > 1)
      serial::sort_by_digits(data + start, to_other ? from : other, end - start, false, bits);
  }
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
