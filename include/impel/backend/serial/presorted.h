// Finishes a sort by radix at once when its keys are already in order, or in the opposite order.
#pragma once

#include "bulk.h"
#include "find.h"
#include "radix_digits.h"
#include "rows.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// The view of whether each key and the next one break an order: the sorted one, or one whose
/// reverse is sorted and stable.
template <class Rows, bool Reversed>
struct order_breaks {
  using Key = typename Rows::key_type;
  const Key* keys;
  sort_bits<Key> bits;

  IMPEL_HOST_DEVICE bool operator[](index_t i) const {
    constexpr bool ties_may_swap = radix_bits_are_key<Key> && !Rows::has_values;
    if constexpr (Reversed && ties_may_swap) {
      return bits(keys[i], keys[i + 1]);
    } else {
      return bits(keys[i + 1], keys[i]) != Reversed;
    }
  }
  order_breaks operator+(index_t i) const { return {keys + i, bits}; }
};

template <class T>
void swap_plain(T* a, T* b) {
  const T held(*a);
  detail::construct(a, static_cast<const T&>(*b));
  detail::construct(b, held);
}

/// Returns whether the rows are now sorted. `c` is any CPU context.
template <class Context, class Rows>
bool finish_presorted(Context& c, Rows data, index_t n, sort_bits<typename Rows::key_type> bits) {
  const auto has_none = [&](auto breaks) {
    index_t first = 0;
    run_find(c, breaks, n - 1, construct_sink<index_t>{&first});
    return first == n - 1;
  };
  if (has_none(order_breaks<Rows, false>{data.keys, bits})) return true;
  if (!has_none(order_breaks<Rows, true>{data.keys, bits})) return false;
  run_bulk(c, indices{}, n / 2, [=](index_t i) {
    serial::swap_plain(data.keys + i, data.keys + (n - 1 - i));
    if constexpr (Rows::has_values) serial::swap_plain(data.values + i, data.values + (n - 1 - i));
  });
  return true;
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
