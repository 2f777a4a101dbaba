// Parts integer keys round a pivot, a register at a time.
#pragma once

#include "compact.h"
#include "key_word.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::simd {

/// Copies the keys that come before `pivot` to the front of `to`, and the others to its back, in
/// any order. Returns how many are at the front. If `takes_equals`, copies of the pivot go there
/// too, and some key must come after it.
template <class Key>
[[gnu::noinline]] index_t part_round(const Key* from, index_t n, Key* to, Key pivot,
                                     bool descending, bool takes_equals) {
  using code = key_word<Key>;
  using word = typename code::type;
  using L = lanes<word>;
  const word flip = code::recode(word{0}) ^ (descending ? -1 : 0);
  const word bound = (static_cast<word>(pivot) ^ flip) + (takes_equals ? 1 : 0);
  index_t front = 0;
  index_t i = 0;
  // Both ends get the whole register, so they must be two registers apart.
  for (; i + 2 * L::count <= n; i += L::count) {
    const auto keys = L::load(from + i);
    const unsigned before = L::bits_of((keys ^ flip) < bound);
    const auto parted = simd::chosen_first<L>(keys, before);
    L::store(to + front, parted);
    L::store(to + (n - (i - front) - L::count), parted);
    front += __builtin_popcount(before);
  }
  for (; i < n; ++i) {
    to[front] = to[n - 1 - (i - front)] = from[i];
    front += (static_cast<word>(from[i]) ^ flip) < bound ? 1 : 0;
  }
  return front;
}

}  // namespace detail::simd
IMPEL_NAMESPACE_END
