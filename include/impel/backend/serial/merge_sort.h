// Stable sort by a comparator. No comparator can make it lose a row or leave its bounds.
#pragma once

#include "rows.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

inline constexpr index_t insertion_limit = 16;

/// Moves `data[from]` down to `data[to]`, and the elements between them up by one.
IMPEL_ANY_SIDE
template <class T>
IMPEL_HOST_DEVICE void sink_element(T* data, index_t from, index_t to) {
  T held(static_cast<T&&>(data[from]));
  for (index_t i = from; i > to; --i) data[i] = static_cast<T&&>(data[i - 1]);
  data[to] = static_cast<T&&>(held);
}

template <class Rows, class Less>
IMPEL_HOST_DEVICE void insertion_sort(Rows data, index_t n, Less& less) {
  for (index_t i = 1; i < n; ++i) {
    index_t place = i;
    while (place > 0 && serial::holds(less, data.keys[i], data.keys[place - 1])) --place;
    if (place == i) continue;
    serial::sink_element(data.keys, i, place);
    if constexpr (Rows::has_values) serial::sink_element(data.values, i, place);
  }
}

/// Merges by moving.
template <class Rows, class Less>
IMPEL_HOST_DEVICE void merge_rows(Rows a, index_t na, Rows b, index_t nb, Rows out, Less& less) {
  index_t i = 0;
  index_t j = 0;
  while (i < na && j < nb) {
    if (serial::holds(less, b.keys[j], a.keys[i])) {
      out.take(i + j, b, j);
      ++j;
    } else {
      out.take(i + j, a, i);
      ++i;
    }
  }
  (out + (i + j)).take_all(a + i, na - i);
  (out + (na + j)).take_all(b + j, nb - j);
}

/// Sorts `data`, leaving the result there or, if `to_spare`, in `spare`.
template <class Rows, class Less>
IMPEL_HOST_DEVICE void sort_rows(Rows data, Rows spare, index_t n, bool to_spare, Less& less) {
  for (index_t i = 0; i < n; i += insertion_limit) {
    serial::insertion_sort(data + i, lesser(index_t{insertion_limit}, n - i), less);
  }
  for (index_t width = insertion_limit; width < n; width *= 2) {
    for (index_t i = 0; i < n; i += 2 * width) {
      const index_t na = lesser(width, n - i);
      const index_t nb = lesser(width, n - i - na);
      serial::merge_rows(data + i, na, data + (i + na), nb, spare + i, less);
    }
    const Rows merged = spare;
    spare = data;
    data = merged;
    to_spare = !to_spare;
  }
  if (to_spare) spare.take_all(data, n);
}

IMPEL_ANY_SIDE
template <class Key, class Values, class Less>
IMPEL_HOST_DEVICE void run_merge_sort(context& c, Key* keys, Values values, length n, Less less) {
  using Rows = rows<Key, Values>;
  const Rows data{keys, values};
  const index_t count = n.get();
  if (count <= insertion_limit) return serial::insertion_sort(data, count, less);
  const spare_rows<Rows> spare(c, count);
  if constexpr (Rows::plain) {
    serial::sort_rows(data, spare.get(), count, false, less);
  } else {
    const moved_rows<Rows> alive(spare.get(), data, count);
    serial::sort_rows(spare.get(), data, count, true, less);
  }
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
