// The order of run_radix_sort.
#pragma once

#include "../../common/radix_key.h"
#include "../memory/elements.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// The unsigned number by which a key is sorted. It is also the comparator for that order.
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

}  // namespace detail::serial
IMPEL_NAMESPACE_END
