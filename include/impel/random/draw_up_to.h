// An even draw of a whole number, from an engine of any width.
#pragma once

#include "distribution.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::randomness {

/// How many values `outputs` outputs can serve, from an engine whose outputs are 0 to `top`.
IMPEL_HOST_DEVICE constexpr double values_served(std::uint64_t top, int outputs) {
  double values = 1.0 / evenness;
  for (; outputs > 0; --outputs) values *= static_cast<double>(top) + 1;
  return values;
}

/// (digit * (span + 1) + carry) / (Top + 1), for `digit` up to `Top` and `carry` up to `span`.
/// Each is split at the divisor, so nothing overflows.
template <std::uint64_t Top, class UInt>
IMPEL_HOST_DEVICE UInt scale_digit(std::uint64_t digit, UInt span, UInt carry) {
  using wide = std::conditional_t<(Top <= 0xFFFFFFFF), UInt, uint128>;
  constexpr wide base = wide{Top} + 1;
  return static_cast<UInt>(digit * (span / base) + carry / base +
                           (digit * (span % base + 1) + carry % base) / base);
}

/// A number from 0 to `span`. Reads outputs as the digits of a fraction, the greatest first, and
/// multiplies that by `span + 1`. How many it reads depends only on `span` and the engine's type,
/// where rejection would not let a parallel loop find its place with `discard`.
IMPEL_ANY_SIDE
template <int Outputs = 1, class Engine, class UInt>
IMPEL_HOST_DEVICE UInt draw_up_to(Engine& engine, UInt span) {
  using range = range_of<Engine>;
  constexpr auto top = static_cast<std::uint64_t>(range::span);
  constexpr double served = values_served(top, Outputs);
  static_assert(top != 0 && top == range::span, "impel: an engine's outputs need 1 to 64 bits.");

  const auto digit = static_cast<std::uint64_t>(engine() - range::least);
  if constexpr (served <= static_cast<double>(~UInt{0})) {
    const bool is_enough =
        static_cast<double>(span) + 1 <= served ||
        (Outputs == 1 && span <= top && (span == top || top % (span + 1) == span));
    if (!is_enough)
      return randomness::scale_digit<top>(digit, span,
                                          randomness::draw_up_to<Outputs + 1>(engine, span));
  }
  return randomness::scale_digit<top>(digit, span, UInt{0});
}

}  // namespace detail::randomness
IMPEL_NAMESPACE_END
