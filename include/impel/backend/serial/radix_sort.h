// Stable sort by the bits of the keys.
#pragma once

#include "../radix_key.h"
#include "merge_sort.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// The unsigned number by which a key is sorted.
template <class Key>
struct sort_bits {
  using type = radix_bits_t<Key>;
  type flip;

  IMPEL_HOST_DEVICE explicit sort_bits(bool descending)
      : flip(descending ? static_cast<type>(~type{0}) : type{0}) {}

  IMPEL_HOST_DEVICE IMPEL_INLINE type of(const Key& key) const {
    return static_cast<type>(detail::radix_bits(key) ^ flip);
  }

  IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()(const Key& a, const Key& b) const {
    return of(a) < of(b);
  }
};

template <class Key, class Values>
IMPEL_HOST_DEVICE void run_radix_sort(context& c, Key* keys, Values values, length n,
                                      bool descending) {
  serial::run_merge_sort(c, keys, values, n, sort_bits<Key>(descending));
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
