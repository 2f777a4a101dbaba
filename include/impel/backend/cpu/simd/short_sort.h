// Sorts a short array of radix keys by a network.
#pragma once

#include "key_word.h"
#include "network.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::simd {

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
