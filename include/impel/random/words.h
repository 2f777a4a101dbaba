// The widths and masks of engines' words.
#pragma once

#include "../core/traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::randomness {

template <class UInt>
inline constexpr std::size_t bits_of = sizeof(UInt) * 8;

/// The number whose lowest `count` bits are set.
template <class UInt>
IMPEL_HOST_DEVICE constexpr UInt low_bits(std::size_t count) {
  return static_cast<UInt>(count >= 64 ? ~0ULL : (1ULL << count) - 1);
}

}  // namespace detail::randomness
IMPEL_NAMESPACE_END
