// The arrays that sorts work on: keys, and the values that move with them.
#pragma once

#include "context.h"
#include "elements.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

template <class Key, class Values>
struct rows {
  static constexpr bool has_values = is_view<Values>;
  using key_type = Key;
  using value_type = view_value_t<Values>;
  /// Plain rows can be written to raw memory, and are still there after they have been moved.
  static constexpr bool plain = is_plain_bytes<Key> && is_plain_bytes<value_type>;
  static constexpr bool has_small_items = is_small<Key> && is_small<value_type>;
  static constexpr index_t row_bytes = sizeof(Key) + (has_values ? sizeof(value_type) : 0);

  Key* keys;
  Values values;

  IMPEL_HOST_DEVICE IMPEL_INLINE rows operator+(index_t i) const { return {keys + i, values + i}; }

  /// Moves row `from` of `source` to row `to`.
  IMPEL_HOST_DEVICE IMPEL_INLINE void take(index_t to, const rows& source, index_t from) const {
    put(keys + to, source.keys[from]);
    if constexpr (has_values) put(values + to, source.values[from]);
  }

  /// Moves the first `n` rows of `source`, which lies elsewhere, to the first `n` rows.
  IMPEL_HOST_DEVICE void take_all(const rows& source, index_t n) const {
    put_all(keys, source.keys, n);
    if constexpr (has_values) put_all(values, source.values, n);
  }

  IMPEL_ANY_SIDE
  template <class T>
  IMPEL_HOST_DEVICE IMPEL_INLINE static void put(T* place, T& value) {
    if constexpr (is_plain_bytes<T>) {
      detail::construct(place, static_cast<const T&>(value));
    } else {
      *place = static_cast<T&&>(value);
    }
  }

  template <class T>
  IMPEL_HOST_DEVICE static void put_all(T* to, T* from, index_t n) {
    if constexpr (on_host && is_plain_bytes<T>) {
      if (n > 0)
        __builtin_memcpy(static_cast<void*>(to), from, static_cast<std::size_t>(n) * sizeof(T));
    } else {
      for (index_t i = 0; i < n; ++i) put(to + i, from[i]);
    }
  }
};

/// Moves rows into raw memory, and destroys them there when it ends.
template <class Rows>
class moved_rows {
 public:
  IMPEL_HOST_DEVICE moved_rows(const Rows& to, const Rows& from, index_t n) : moved_rows(to) {
    for (index_t i = 0; i < n; ++i) {
      keys_.push(std::move(from.keys[i]));
      if constexpr (Rows::has_values) values_.push(std::move(from.values[i]));
    }
  }

 private:
  IMPEL_HOST_DEVICE explicit moved_rows(const Rows& to)
      : keys_(to.keys), values_(memory_of(to.values)) {}

  IMPEL_HOST_DEVICE static no_view* memory_of(no_view /*none*/) { return nullptr; }
  template <class T>
  IMPEL_HOST_DEVICE static T* memory_of(T* values) {
    return values;
  }

  raw_buffer<typename Rows::key_type> keys_;
  raw_buffer<typename Rows::value_type> values_;
};

}  // namespace detail::serial
IMPEL_NAMESPACE_END
