// Stable sort by a comparator. No comparator can make it lose a row or leave its bounds. If
// it throws, each function here leaves every row in the array that it was to sort.
#pragma once

#include "../memory/rows.h"
#include "../serial/elementwise.h"
#include "../serial/merge.h"
#include "presorted.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// Keys are sorted with their positions in place of heavy values, which then move only twice.
template <class Rows, class Value = typename Rows::value_type>
inline constexpr bool sorts_by_position =
    on_host&& is_small<typename Rows::key_type> && !is_small<Value> &&
    std::is_nothrow_move_constructible_v<Value> && std::is_nothrow_move_assignable_v<Value>;

/// `sort(positions)` sorts the keys with an array of index_t as their values. The passes run on
/// `c`, which is any CPU context.
template <class Context, class Value, class Sort>
void sort_by_position(Context& c, Value* values, index_t n, const Sort& sort) {
  const scratch<index_t, cpu_context> position_memory(c, n);
  const scratch<Value, cpu_context> value_memory(c, n);
  index_t* const positions = position_memory.data();
  Value* const gathered = value_memory.data();
  run_bulk(c, indices{}, n, [=](index_t i) { positions[i] = i; });
  const auto follow_keys = [&] {
    run_bulk(c, indices{}, n,
             [=](index_t i) { detail::construct(gathered + i, std::move(values[positions[i]])); });
    run_bulk(c, indices{}, n, [=](index_t i) {
      values[i] = std::move(gathered[i]);
      detail::destroy(gathered + i);
    });
  };
  IMPEL_NOTE_PATH("sort by position");
  IMPEL_TRY { sort(positions); }
  IMPEL_CATCH_ALL {
    follow_keys();
    IMPEL_RETHROW;
  }
  follow_keys();
}

template <class Context, class Key, class Value>
void radix_sort_by_position(Context& c, Key* keys, Value* values, index_t n, bool descending) {
  serial::sort_by_position(
      c, values, n, [&](index_t* positions) { run_radix_sort(c, keys, positions, n, descending); });
}

template <class Context, class Key, class Value, class Less>
void merge_sort_by_position(Context& c, Key* keys, Value* values, index_t n, Less& less) {
  serial::sort_by_position(c, values, n, [&](index_t* positions) {
    run_merge_sort(c, keys, positions, n, std::move(less));
  });
}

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

/// Sorts eight small rows into `to` without a branch on the keys. It overwrites `from`.
template <class Rows, class Less>
void sort_eight(Rows from, Rows to, Less& less) {
  for (index_t i = 0; i < 8; i += 2) {
    const index_t swaps = -serial::mask_if(less, from.keys[i + 1], from.keys[i]);
    to.take(i, from, i + swaps);
    to.take(i + 1, from, i + 1 - swaps);
  }
  IMPEL_TRY {
    serial::merge_halves(to, 2, from, less);
    serial::merge_halves(to + 4, 2, from + 4, less);
  }
  IMPEL_CATCH_ALL {
    from.take_all(to, 8);
    IMPEL_RETHROW;
  }
  serial::merge_halves(from, 4, to, less);
}

/// Sorts short runs, and returns their length. A CPU leaves them in `spare`, and a kernel in
/// `data`.
template <class Rows, class Less>
IMPEL_HOST_DEVICE index_t sort_short_runs(Rows data, [[maybe_unused]] Rows spare, index_t n,
                                          Less& less) {
  constexpr index_t width = 8;
  index_t i = 0;
  for (; i + width <= n; i += width) {
    if constexpr (on_host) {
      serial::sort_eight(data + i, spare + i, less);
    } else {
      serial::insertion_sort(data + i, width, less);
    }
  }
  serial::insertion_sort(data + i, n - i, less);
  if constexpr (on_host) (spare + i).take_all(data + i, n - i);
  return width;
}

template <class Rows, class Less>
IMPEL_HOST_DEVICE void merge_neighbours(Rows from, index_t na, index_t nb, Rows to, Less& less) {
  if constexpr (on_host) {
    if (na == nb && na <= tuning::merge_stride) {
      if (!detail::holds(less, from.keys[na], from.keys[na - 1])) return to.take_all(from, na + nb);
      return serial::merge_halves(from, na, to, less);
    }
  }
  serial::merge_rows(from, na, from + na, nb, to, less);
}

/// Sorts `data`, leaving the result there or, if `to_spare`, in `spare`.
template <class Rows, class Less>
IMPEL_HOST_DEVICE void sort_bottom_up(Rows data, Rows spare, index_t n, bool to_spare, Less& less) {
  bool in_spare = on_host;
  for (index_t width = serial::sort_short_runs(data, spare, n, less); width < n;
       width *= 2, in_spare = !in_spare) {
    const Rows from = in_spare ? spare : data;
    const Rows to = in_spare ? data : spare;
    IMPEL_TRY {
      for (index_t i = 0; i < n; i += 2 * width) {
        const index_t na = lesser(width, n - i);
        serial::merge_neighbours(from + i, na, lesser(width, n - i - na), to + i, less);
      }
    }
    IMPEL_CATCH_ALL {
      // Only small rows come here on a CPU, and a merge leaves those in its inputs too.
      if (in_spare) data.take_all(spare, n);
      IMPEL_RETHROW;
    }
  }
  if (in_spare != to_spare) (to_spare ? spare : data).take_all(in_spare ? spare : data, n);
}

/// The same for at most longest_leaf heavy rows. Their positions are sorted, and then they move.
template <class Rows, class Less>
[[gnu::noinline]] void sort_heavy_leaf(Rows data, Rows spare, index_t n, bool to_spare,
                                       Less& less) {
  using position = std::uint16_t;
  using positions = rows<position, no_view>;
  position order[2][tuning::longest_leaf];
  for (index_t i = 0; i < n; ++i) order[0][i] = static_cast<position>(i);
  auto by_key = [keys = data.keys, &less](position a, position b) {
    return detail::holds(less, keys[a], keys[b]);
  };
  serial::sort_bottom_up(positions{order[0], {}}, positions{order[1], {}}, n, false, by_key);
  for (index_t i = 0; i < n; ++i) spare.take(i, data, order[0][i]);
  if (!to_spare) data.take_all(spare, n);
}

/// The same for any rows. Finishing each half first keeps the early rounds in a CPU's cache.
template <class Rows, class Less>
IMPEL_HOST_DEVICE void sort_rows(Rows data, Rows spare, index_t n, bool to_spare, Less& less) {
  if constexpr (on_host) {
    if (n > tuning::longest_leaf) {
      const index_t half = round_up(n / 2, tuning::longest_leaf / 2);
      const Rows halves = to_spare ? data : spare;
      index_t done = 0;
      IMPEL_TRY {
        serial::sort_rows(data, spare, half, !to_spare, less);
        done = half;
        serial::sort_rows(data + half, spare + half, n - half, !to_spare, less);
        done = n;
        return serial::merge_rows(halves, half, halves + half, n - half, to_spare ? spare : data,
                                  less);
      }
      IMPEL_CATCH_ALL {
        if (!to_spare) data.take_all(spare, done);
        IMPEL_RETHROW;
      }
    }
  }
  if constexpr (on_host && !Rows::has_small_items) {
    serial::sort_heavy_leaf(data, spare, n, to_spare, less);
  } else {
    serial::sort_bottom_up(data, spare, n, to_spare, less);
  }
}

/// The same for rows that have just moved from `data` to `spare`, to give it objects to assign to.
template <class Rows, class Less>
IMPEL_HOST_DEVICE void sort_moved_rows(Rows data, Rows spare, index_t n, bool to_spare,
                                       Less& less) {
  IMPEL_TRY { serial::sort_rows(spare, data, n, !to_spare, less); }
  IMPEL_CATCH_ALL {
    data.take_all(spare, n);
    IMPEL_RETHROW;
  }
}

template <class Rows, class Less>
IMPEL_HOST_DEVICE void sort_by_merging(cpu_context& c, Rows data, index_t n, Less& less) {
  const spare_rows<Rows, cpu_context> spare(c, n);
  if (c.is_query()) return;
  if constexpr (Rows::plain) {
    serial::sort_rows(data, spare.get(), n, false, less);
  } else {
    const moved_rows<Rows> alive(spare.get(), data, n);
    serial::sort_moved_rows(data, spare.get(), n, false, less);
  }
}

IMPEL_ANY_SIDE
template <class Key, class Values, class Less>
IMPEL_HOST_DEVICE void run_merge_sort(context& c, Key* keys, Values values, length n, Less less) {
  using Rows = rows<Key, Values>;
  const Rows data{keys, values};
  const index_t count = c.length_of(n);
  if (count <= tuning::longest_insertion) {
    if (!c.is_query()) serial::insertion_sort(data, count, less);
    return;
  }
  if constexpr (on_host && !sorts_by_position<Rows>) {
    if (serial::finish_presorted(c, data, count, less)) return;
  }
  if constexpr (sorts_by_position<Rows>) {
    serial::merge_sort_by_position(c, keys, values, count, less);
  } else {
    serial::sort_by_merging(c, data, count, less);
  }
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
