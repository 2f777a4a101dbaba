// Stable sort by the digits of the keys, from the lowest up, for rows that a cache holds.
#pragma once

#include "distribute.h"
#include "merge_sort.h"
#include "sort_bits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// Sorts by `Passes` digits of `width` bits of a key's distance from `least`, less `low` bits. If
/// those `tell_keys`, bare integers are written anew from their counts.
template <int Passes, class Rows, class Key, class Number>
[[gnu::noinline]] void sort_by_low_digits(Rows data, Rows spare, index_t n, sort_bits<Key> bits,
                                          Number least, int low, int width, bool tell_keys) {
  IMPEL_NOTE_PATH("low digits");
  const index_t digits = index_t{1} << width;
  const auto distance_of = [=](const Key& key) {
    return static_cast<Number>(bits.of(key) - least);
  };
  const auto digit_of = [=](Number distance, int pass) {
    return static_cast<index_t>(distance >> (low + pass * width)) & (digits - 1);
  };
  // Rows that lay a power of two apart would stall each other.
  std::uint32_t
      counts[Passes][(1 << (Passes == 1 ? tuning::widest_lone_digit : tuning::widest_digit)) + 16];
  for (auto& row : counts) __builtin_memset(row, 0, sizeof(*row) << width);
  serial::find_and_use(
      data, n, [=](index_t i) { return distance_of(data.keys[i]); },
      [=, &counts](index_t /*i*/, Number distance) {
        for (int pass = 0; pass < Passes; ++pass) ++counts[pass][digit_of(distance, pass)];
      });
  if (Passes == 1 && !Rows::has_values && radix_bits_are_key<Key> && tell_keys) {
    for (index_t digit = 0; digit < digits; data.keys += counts[0][digit++]) {
      // An integer's bits differ from its number as those of 0 do.
      const auto key =
          static_cast<Number>((least + (static_cast<Number>(digit) << low)) ^ bits.of(Key{}));
      for (index_t i = 0, count = counts[0][digit]; i < count; ++i)
        detail::copy_bytes(data.keys[i], key);
    }
    return;
  }
  Rows from = data;
  for (int pass = 0; pass < Passes; ++pass) {
    const auto buckets = detail::map_view(
        [=](const Key& key) { return digit_of(distance_of(key), pass); }, from.keys);
    if (counts[pass][buckets[0]] == n) continue;
    serial::place_buckets(counts[pass], digits);
    serial::distribute(from, n, buckets, spare, counts[pass], 0);
    std::swap(from, spare);
  }
  if (from.keys != data.keys) data.take_all(from, n);
}

/// Sorts by enough of the top bits that vary to part nearly all rows, and then sorts the ties.
template <class Rows, class Key>
void sort_by_digits(Rows data, Rows spare, index_t n, sort_bits<Key> bits) {
  if (n <= tuning::longest_insertion) return serial::insertion_sort(data, n, bits);
  if (n < tuning::fewest_radix_rows || n > UINT32_MAX)
    return serial::sort_rows(data, spare, n, false, bits);
  using number = radix_bits_t<Key>;
  const number first = bits.of(data.keys[0]);
  number least = first;
  number greatest = first;
  number varying = 0;
  serial::visit_fetching<256>(data.keys, n, [&](index_t i) {
    const number each = bits.of(data.keys[i]);
    least = detail::lesser(least, each);
    greatest = detail::larger(greatest, each);
    varying |= static_cast<number>(each ^ first);
  });
  if (varying == 0) return;
  const int high = detail::bit_width(static_cast<number>(greatest - least));
  const int span = high + 1 - detail::bit_width(static_cast<number>(varying ^ (varying - 1U)));
  const int size_bits = detail::bit_width(n);
  const int widest = lesser(larger(size_bits - 3, 8), tuning::widest_digit);
  // Most floating-point data uses few of its exponents.
  const int enough = divide_up(size_bits + ((varying & infinity_bits<Key>) != 0 ? 10 : 4), widest);
  const int all = divide_up(span, widest);
  const int passes = lesser(all <= enough + 1 ? all : enough, 3);
  const int width = lesser(widest, divide_up(span, passes));
  const int low = high - lesser(passes * width, span);
  const auto sort = passes == 1   ? &sort_by_low_digits<1, Rows, Key, number>
                    : passes == 2 ? &sort_by_low_digits<2, Rows, Key, number>
                                  : &sort_by_low_digits<3, Rows, Key, number>;
  sort(data, spare, n, bits, least, low, width, passes == all);
  const auto top_at = [=](index_t i) {
    return static_cast<number>(bits.of(data.keys[i]) - least) >> low;
  };
  for (index_t end = 1; passes < all && end < n; ++end) {
    if (!bits(data.keys[end], data.keys[end - 1])) continue;
    index_t start = end - 1;
    while (start > 0 && top_at(start - 1) == top_at(start)) --start;
    while (end < n && top_at(end) == top_at(start)) ++end;
    serial::sort_by_digits(data + start, spare, end - start, bits);
  }
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
