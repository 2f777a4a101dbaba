// Stable sorts of short ranges, and of any range in n log n steps. No comparator can make them lose
// a row or leave their bounds. If it throws, they leave every row in the array that they were to
// sort.
#pragma once

#include "../memory/rows.h"
#include "../serial/merge.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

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
    while (place > 0 && detail::holds(less, data.keys[i], data.keys[place - 1])) --place;
    if (place == i) continue;
    serial::sink_element(data.keys, i, place);
    if constexpr (Rows::has_values) serial::sink_element(data.values, i, place);
  }
}

/// Sorts at most longest_ranked rows into `to`. Comparing every pair takes no branch on the keys,
/// and then each row moves once.
template <class Rows, class Less>
IMPEL_HOST_DEVICE IMPEL_INLINE void sort_by_rank(Rows from, index_t n, Rows to, Less& less) {
  index_t ranks[tuning::longest_ranked];
  for (index_t i = 0; i < n; ++i) {
    index_t rank = i;
    for (index_t j = 0; j < i; ++j) {
      const index_t passes = serial::settled(detail::holds(less, from.keys[i], from.keys[j]));
      rank -= passes;
      ranks[j] += passes;
    }
    ranks[i] = rank;
  }
  index_t taken = 0;
  for (index_t i = 0; i < n; ++i) taken |= index_t{1} << ranks[i];
  // Two rows have one rank only if the comparator contradicts itself.
  if (taken + 1 != index_t{1} << n) return to.take_all(from, n);
  for (index_t i = 0; i < n; ++i) to.take(ranks[i], from, i);
}

template <class Rows, class Less>
IMPEL_HOST_DEVICE void merge_neighbours(Rows from, index_t na, index_t nb, Rows to, Less& less) {
  if constexpr (on_host && Rows::has_small_items) {
    if (nb == na && na <= tuning::merge_stride) return serial::merge_halves(from, na, to, less);
  }
  serial::merge_rows(from, na, from + na, nb, to, less);
}

/// Sorts `data`, leaving the result there or, if `to_spare`, in `spare`.
template <class Rows, class Less>
IMPEL_HOST_DEVICE void sort_rows(Rows data, Rows spare, index_t n, bool to_spare, Less& less) {
  index_t width = n;
  while (width > tuning::longest_ranked) width -= width / 2;
  // A pass has moved the rows before `done`.
  bool fills_spare = true;
  index_t done = 0;
  IMPEL_TRY {
    for (; done < n; done += width) {
      serial::sort_by_rank(data + done, lesser(width, n - done), spare + done, less);
    }
    for (; width < n; width *= 2) {
      fills_spare = !fills_spare;
      for (done = 0; done < n; done += 2 * width) {
        const index_t na = lesser(width, n - done);
        serial::merge_neighbours((fills_spare ? data : spare) + done, na,
                                 lesser(width, n - done - na), (fills_spare ? spare : data) + done,
                                 less);
      }
    }
  }
  IMPEL_CATCH_ALL {
    fills_spare ? data.take_all(spare, done) : (data + done).take_all(spare + done, n - done);
    IMPEL_RETHROW;
  }
  if (fills_spare != to_spare) (to_spare ? spare : data).take_all(to_spare ? data : spare, n);
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
