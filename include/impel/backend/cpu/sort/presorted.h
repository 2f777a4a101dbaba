// Finishes a sort at once when its keys are already in order, or in the opposite order.
#pragma once

#include "../memory/rows.h"
#include "../serial/elementwise.h"
#include "../serial/reduce.h"
#include "sort_bits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// Whether `step(i)` holds between no key and the next.
template <class Context, class Step>
bool no_key(Context& c, index_t n, const Step& step) {
  index_t first = 0;
  run_find(c, detail::map_view(step, indices{}), n - 1, construct_sink<index_t>{&first});
  return first == n - 1;
}

template <class Rows>
void swap_rows(Rows data, index_t i, index_t j) {
  const auto swap = [](auto& a, auto& b) {
    using T = plain_t<decltype(a)>;
    T held(static_cast<std::conditional_t<is_plain_bytes<T>, const T&, T&&>>(a));
    Rows::put(detail::address_of(a), b);
    Rows::put(detail::address_of(b), held);
  };
  swap(data.keys[i], data.keys[j]);
  if constexpr (Rows::has_values) swap(data.values[i], data.values[j]);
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
      for (index_t i = start, j = end - 1; i < j; ++i, --j) serial::swap_rows(data, i, j);
    }
  });
}

/// Returns whether the rows, at least two, are now sorted. `c` is any CPU context.
template <class Context, class Rows, class Less>
bool finish_presorted(Context& c, Rows data, index_t n, Less& less) {
  using Key = typename Rows::key_type;
  if (c.is_query()) return false;
  Key* const keys = data.keys;
  const auto falls = [keys, &less](index_t i) { return detail::holds(less, keys[i + 1], keys[i]); };
  const auto rises = [keys, &less](index_t i) { return detail::holds(less, keys[i], keys[i + 1]); };
  if (serial::no_key(c, n, falls)) {
    IMPEL_NOTE_PATH("presorted");
    return true;
  }
  if constexpr (std::is_same_v<plain_t<Less>, sort_bits<Key>> && radix_bits_are_key<Key> &&
                !Rows::has_values) {
    // Ties are identical, so their order cannot be seen.
    if (!serial::no_key(c, n, rises)) return false;
  } else if (!serial::no_key(c, n, [=](index_t i) { return !falls(i); })) {
    if (!serial::no_key(c, n, rises)) return false;
    serial::turn_ties_round(c, data, n, less);
  }
  IMPEL_NOTE_PATH("reversed");
  run_bulk(c, indices{}, n / 2, [=](index_t i) { serial::swap_rows(data, i, n - 1 - i); });
  return true;
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
