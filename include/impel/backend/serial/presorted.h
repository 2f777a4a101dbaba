// Finishes a sort at once when its keys are already in order, or in the opposite order.
#pragma once

#include "bulk.h"
#include "find.h"
#include "radix_digits.h"
#include "rows.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// The view of whether each key and the next one break an order: the sorted one, or one whose
/// reverse is sorted and stable.
template <class Rows, class Less, bool Reversed>
struct order_breaks {
  using Key = typename Rows::key_type;
  Key* keys;
  Less& less;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE bool operator[](index_t i) const {
    constexpr bool ties_are_identical = std::is_same_v<plain_t<Less>, sort_bits<Key>> &&
                                        radix_bits_are_key<Key> && !Rows::has_values;
    if constexpr (Reversed && ties_are_identical) {
      return less(keys[i], keys[i + 1]);
    } else {
      return serial::holds(less, keys[i + 1], keys[i]) != Reversed;
    }
  }

  IMPEL_HOST_DEVICE order_breaks operator+(index_t i) const { return {keys + i, less}; }
};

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

/// If no key is less than the next, reverses each run of ties, so that reversing all is stable.
template <class Rows, class Less>
bool turn_ties_round(Rows data, index_t n, Less& less) {
  for (index_t i = 1; i < n; ++i) {
    if (serial::holds(less, data.keys[i - 1], data.keys[i])) return false;
  }
  for (index_t start = 0, end = 1; start < n; start = end++) {
    while (end < n && !serial::holds(less, data.keys[end], data.keys[start])) ++end;
    for (index_t i = 0; i < (end - start) / 2; ++i)
      serial::swap_end_rows(data + start, end - start, i);
  }
  return true;
}

/// Returns whether the rows, at least two, are now sorted. `c` is any CPU context.
template <class Context, class Rows, class Less>
bool finish_presorted(Context& c, Rows data, index_t n, Less& less) {
  const auto has_none = [&](auto breaks) {
    index_t first = 0;
    run_find(c, breaks, n - 1, construct_sink<index_t>{&first});
    return first == n - 1;
  };
  if (has_none(order_breaks<Rows, Less, false>{data.keys, less})) return true;
  if (!has_none(order_breaks<Rows, Less, true>{data.keys, less})) {
    // Threads would sort the rows in less time than one of them takes over the ties.
    if constexpr (std::is_same_v<Context, context>) {
      if (!serial::turn_ties_round(data, n, less)) return false;
    } else {
      return false;
    }
  }
  run_bulk(c, indices{}, n / 2, [=](index_t i) { serial::swap_end_rows(data, n, i); });
  return true;
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
