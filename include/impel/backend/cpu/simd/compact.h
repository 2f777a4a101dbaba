// Closes up the marked items of an array, or parts keys round a pivot, a register at a time.
#pragma once

#include "lanes.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::simd {

/// For each choice of lanes, the sources that lanes::gathered needs to bring them to the front,
/// and the others behind them.
template <unsigned Lanes>
struct front_table {
  std::uint32_t sources[1U << Lanes] = {};

  constexpr front_table() {
    for (unsigned choice = 0; choice < 1U << Lanes; ++choice) {
      for (unsigned chosen = 0; chosen < 2; ++chosen) {
        for (unsigned word = 8; word-- > 0;) {
          if ((choice >> (word * Lanes / 8) & 1U) == chosen)
            sources[choice] = sources[choice] << 4U | word;
        }
      }
    }
  }
};

template <class L, class Vector>
Vector chosen_first(Vector items, unsigned choice) {
  static constexpr front_table<L::count> table;
  return L::gathered(items, table.sources[choice]);
}

/// Stores a whole register, with the chosen lanes at its front, and returns how many those are.
template <class L, class Vector>
index_t store_chosen(void* to, Vector items, unsigned choice) {
  L::store(to, simd::chosen_first<L>(items, choice));
  return __builtin_popcount(choice);
}

/// Copies the items whose mark is set, or else those whose mark is clear, and returns how many.
/// `to` is raw memory with room for all `n`, and may be `from`.
template <bool Marked, class T>
index_t compact(const T* from, const mark* marks, index_t n, T* to) {
  using L = unsigned_lanes<T>;
  IMPEL_NOTE_PATH("vector compaction");
  index_t count = 0;
  index_t i = 0;
  for (; i + L::count <= n; i += L::count) {
    auto items = L::load(from + i);
    if constexpr (sizeof(items) == 64) {
      const int chosen = L::template close_up<Marked>(items, marks + i);
      L::store(to + std::exchange(count, count + chosen), items);
    } else {
      constexpr unsigned flip = Marked ? 0 : (1U << L::count) - 1;
      count +=
          simd::store_chosen<L>(to + count, items, L::bits_of(L::load_widened(marks + i)) ^ flip);
    }
  }
  for (; i < n; ++i) {
    __builtin_memmove(static_cast<void*>(to + count), from + i, sizeof(T));
    count += Marked ? -marks[i] : 1 + marks[i];
  }
  return count;
}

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
