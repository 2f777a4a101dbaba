// Bitonic networks over integers, among which stability cannot be seen, and short sorts by them.
#pragma once

#include "lanes.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::simd {

/// Orders each pair of lanes `Distance` apart, then half as far, and so on. That sorts each group
/// of 2 * Distance lanes that rises and then falls, or falls and then rises.
template <class L, int Distance, bool Descending = false, class Vector>
Vector settle_lanes(Vector items) {
  if constexpr (Distance == 0) {
    return items;
  } else {
    const Vector partners = L::template crossed<Distance>(items);
    const Vector low = L::least(items, partners);
    const Vector high = L::greatest(items, partners);
    return simd::settle_lanes<L, Distance / 2, Descending>(
        L::template by_bit<Distance>(Descending ? high : low, Descending ? low : high));
  }
}

/// Sorts a table of registers so that it reads in order down lane 0, then down lane 1, and so on.
/// Nearly every step then orders two whole registers, and needs no shuffle.
template <class T, class L>
class table_sorter {
  using vector = typename L::vector;

 public:
  /// `rows` is a power of two, and at least 2.
  static void sort(T* table, index_t rows) {
    for (index_t height = 2; height <= rows; height *= 2) {
      for (index_t top = 0; top < rows; top += height) fold_rows<0>(table + top * L::count, height);
      settle_rows(table, rows, height / 4);
    }
    join_columns<1>(table, rows);
  }

 private:
  /// Orders each item with its mirror image, in blocks of 2 * Columns lanes, or else of one.
  template <int Columns>
  static void fold_rows(T* table, index_t rows) {
    constexpr int mirror = Columns == 0 ? 0 : 2 * Columns - 1;
    for (T *top = table, *bottom = table + (rows - 1) * L::count; top < bottom;
         top += L::count, bottom -= L::count) {
      vector low = L::load(top);
      vector high = L::template crossed<mirror>(L::load(bottom));
      L::order(low, high);
      const vector upper = L::template by_bit<Columns>(low, high);
      const vector lower = L::template crossed<mirror>(L::template by_bit<Columns>(high, low));
      L::store(top, simd::settle_lanes<L, Columns / 2>(upper));
      L::store(bottom, simd::settle_lanes<L, Columns / 2>(lower));
    }
  }

  /// settle_lanes for rows. It takes two distances in each pass, which halves the stores.
  static void settle_rows(T* table, index_t rows, index_t distance) {
    T* const end = table + rows * L::count;
    for (; distance > 1; distance /= 4) {
      const index_t step = distance / 2 * L::count;
      for (T* group = table; group < end; group += 4 * step) {
        for (T* row = group; row < group + step; row += L::count) settle_four(row, step);
      }
    }
    for (T* row = table; distance == 1 && row < end; row += 2 * L::count) {
      vector low = L::load(row);
      vector high = L::load(row + L::count);
      L::order(low, high);
      L::store(row, low);
      L::store(row + L::count, high);
    }
  }

  static void settle_four(T* row, index_t step) {
    vector a = L::load(row);
    vector b = L::load(row + step);
    vector c = L::load(row + 2 * step);
    vector d = L::load(row + 3 * step);
    L::order(a, c);
    L::order(b, d);
    L::order(a, b);
    L::order(c, d);
    L::store(row, a);
    L::store(row + step, b);
    L::store(row + 2 * step, c);
    L::store(row + 3 * step, d);
  }

  /// Merges neighbouring blocks of `Columns` sorted columns, until one block is left.
  template <int Columns>
  static void join_columns(T* table, index_t rows) {
    fold_rows<Columns>(table, rows);
    settle_rows(table, rows, rows / 2);
    if constexpr (2 * Columns < L::count) join_columns<2 * Columns>(table, rows);
  }
};

template <class Key>
inline constexpr bool has_short_sort = is_enabled && sizeof(Key) <= 8;

template <class Key>
inline constexpr index_t longest_short_sort =
    sizeof(Key) == 8 && radix_bits_are_key<Key>&& widest_register < 64
        ? tuning::longest_wide_network
        : tuning::longest_network;

/// Sorts `from` into `to`, which may be the same. Does nothing, and returns false, if some keys
/// need a stable sort.
template <class Key>
[[gnu::noinline]] bool short_sort(const Key* from, index_t n, Key* to, bool descending) {
  using code = key_word<Key>;
  using word = typename code::type;
  using L = lanes<word, sizeof(word) == 8 ? widest_register : 32>;
  constexpr index_t columns = L::count;
  const word flip = descending ? -1 : 0;
  alignas(64) word table[longest_short_sort<Key>];
  int ties = 0;
  for (index_t i = 0; i < n; ++i) {
    typename code::narrow key;
    detail::copy_bytes(key, from[i]);
    if constexpr (!radix_bits_are_key<Key>) ties |= code::can_tie(word{key});
    table[i] = code::recode(word{key}) ^ flip;
  }
  if (ties != 0) return false;
  IMPEL_NOTE_PATH("network");
  index_t rows = 2;
  while (rows * columns < n) rows *= 2;
  constexpr auto padding = static_cast<word>(~std::make_unsigned_t<word>{0} >> 1U);
  for (index_t i = n; i < rows * columns; ++i) table[i] = padding;
  table_sorter<word, L>::sort(table, rows);
  for (index_t column = 0, start = 0; start < n; ++column, start += rows) {
    for (index_t row = 0, end = lesser(rows, n - start); row < end; ++row) {
      const word key = code::recode(table[row * columns + column] ^ flip);
      detail::copy_bytes(to[start + row], static_cast<typename code::narrow>(key));
    }
  }
  return true;
}

}  // namespace detail::simd
IMPEL_NAMESPACE_END
