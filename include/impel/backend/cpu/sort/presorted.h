// Finishes a sort at once when its keys are already in order, or in the opposite order.
#pragma once

#include "../memory/rows.h"
#include "../serial/elementwise.h"
#include "../serial/reduce.h"
#include "sort_bits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

enum class key_step { falls, rises, does_not_fall };

/// The view of whether each key takes that step to the next.
template <key_step Step, class Key, class Less>
struct steps_taken {
  Key* keys;
  Less& less;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE bool operator[](index_t i) const {
    if constexpr (Step == key_step::rises) {
      return detail::holds(less, keys[i], keys[i + 1]);
    } else {
      return detail::holds(less, keys[i + 1], keys[i]) == (Step == key_step::falls);
    }
  }

  IMPEL_HOST_DEVICE steps_taken operator+(index_t i) const { return {keys + i, less}; }
};

template <key_step Step, class Context, class Key, class Less>
bool no_key(Context& c, Key* keys, index_t n, Less& less) {
  index_t first = 0;
  run_find(c, steps_taken<Step, Key, Less>{keys, less}, n - 1, construct_sink<index_t>{&first});
  return first == n - 1;
}

template <class Rows, class T>
void swap_ends(T* items, index_t n, index_t i) {
  T held(static_cast<std::conditional_t<is_plain_bytes<T>, const T&, T&&>>(items[i]));
  Rows::put(items + i, items[n - 1 - i]);
  Rows::put(items + (n - 1 - i), held);
}

template <class Rows>
void swap_end_rows(Rows data, index_t n, index_t i) {
  serial::swap_ends<Rows>(data.keys, n, i);
  if constexpr (Rows::has_values) serial::swap_ends<Rows>(data.values, n, i);
}

/// Reverses each run of ties among keys that never rise, so that reversing all is stable.
template <class Context, class Rows, class Less>
void turn_ties_round(Context& c, Rows data, index_t n, Less& less) {
  const auto run_end = [&](index_t i, index_t last) {
    while (++i < last && !detail::holds(less, data.keys[i], data.keys[i - 1])) {
    }
    return i;
  };
  // Pieces are whole runs, found before any key moves.
  constexpr index_t most_pieces = 256;
  index_t starts[most_pieces + 1] = {};
  index_t pieces = 0;
  for (; starts[pieces] < n; ++pieces) {
    starts[pieces + 1] = run_end(lesser(starts[pieces] + n / most_pieces, n - 1), n);
  }
  run_bulk(c, indices{}, pieces, [&](index_t piece) {
    for (index_t start = starts[piece], end = 0; start < starts[piece + 1]; start = end) {
      end = run_end(start, starts[piece + 1]);
      for (index_t i = 0; i < (end - start) / 2; ++i)
        serial::swap_end_rows(data + start, end - start, i);
    }
  });
}

/// Returns whether the rows, at least two, are now sorted. `c` is any CPU context.
template <class Context, class Rows, class Less>
bool finish_presorted(Context& c, Rows data, index_t n, Less& less) {
  using Key = typename Rows::key_type;
  if (c.is_query()) return false;
  if (serial::no_key<key_step::falls>(c, data.keys, n, less)) {
    IMPEL_NOTE_PATH("presorted");
    return true;
  }
  if constexpr (std::is_same_v<plain_t<Less>, sort_bits<Key>> && radix_bits_are_key<Key> &&
                !Rows::has_values) {
    // Ties are identical, so their order cannot be seen.
    if (!serial::no_key<key_step::rises>(c, data.keys, n, less)) return false;
  } else if (!serial::no_key<key_step::does_not_fall>(c, data.keys, n, less)) {
    if (!serial::no_key<key_step::rises>(c, data.keys, n, less)) return false;
    serial::turn_ties_round(c, data, n, less);
  }
  IMPEL_NOTE_PATH("reversed");
  run_bulk(c, indices{}, n / 2, [=](index_t i) { serial::swap_end_rows(data, n, i); });
  return true;
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
