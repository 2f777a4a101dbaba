// The order in which sorts leave floating-point keys, for the calls that compare them.
#pragma once

#include "../core/operator_kind.h"
#include "radix_key.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// `less` or `greater`, but NaNs are equal, and the greatest.
template <class Key, bool Descending>
struct float_order {
  IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()(const Key& first, const Key& second) const {
    const Key a = Descending ? second : first;
    const Key b = Descending ? first : second;
    if constexpr (std::is_floating_point_v<Key>) {
      const bool is_number = a == a;
      const bool is_below = !(a >= b);
      return is_number && is_below;
    } else {
      return radix_bits(a) < radix_bits(b);
    }
  }
};

template <class Key, bool Descending>
inline constexpr operator_kind kind_when_applied<float_order<Key, Descending>, Key> =
    Descending ? operator_kind::greater : operator_kind::less;

/// `less`, or what agrees with a sort by it where `Key` has NaNs. A parallel merge by an order that
/// is not a strict weak one would lose elements.
IMPEL_ANY_SIDE
template <class Key, class Less>
IMPEL_HOST_DEVICE auto with_nan_in_order([[maybe_unused]] Less less) {
  constexpr operator_kind kind = operator_kind_of<Less, Key>;
  if constexpr (is_plain_order(kind) && infinity_bits<Key> != 0) {
    return float_order<Key, kind == operator_kind::greater>{};
  } else {
    return less;
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
