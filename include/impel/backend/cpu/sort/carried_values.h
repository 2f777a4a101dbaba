// Sorts keys with their positions in place of heavy values, which then move only twice.
#pragma once

#include "../memory/rows.h"
#include "../serial/bulk.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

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

}  // namespace detail::serial
IMPEL_NAMESPACE_END
