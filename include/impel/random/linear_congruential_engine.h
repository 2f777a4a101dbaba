// The engine x' = (a x + c) mod m.
#pragma once

#include "with_state.h"

IMPEL_NAMESPACE_BEGIN
namespace random {

/// Yields (A x + C) mod M for its last output x. An `Modulus` of 0 stands for one more than `UInt`
/// holds.
template <class UInt, UInt Multiplier, UInt Increment, UInt Modulus>
class linear_congruential_engine
    : public detail::randomness::with_state<
          linear_congruential_engine<UInt, Multiplier, Increment, Modulus>> {
 public:
  using result_type = UInt;

  static constexpr UInt multiplier = Multiplier;
  static constexpr UInt increment = Increment;
  static constexpr UInt modulus = Modulus;
  static constexpr UInt min = Increment == 0 ? 1 : 0;
  static constexpr UInt max = static_cast<UInt>(Modulus - 1U);
  static constexpr UInt default_seed = 1;

  IMPEL_HOST_DEVICE linear_congruential_engine() { seed(); }
  IMPEL_HOST_DEVICE explicit linear_congruential_engine(UInt value) { seed(value); }

  IMPEL_HOST_DEVICE void seed(UInt value = default_seed) {
    state_ = multiply_add(1, value, 0);
    // Without an increment, zero would repeat for ever.
    if (state_ == 0 && multiply_add(1, Increment, 0) == 0) state_ = multiply_add(1, 1, 0);
  }

  IMPEL_HOST_DEVICE UInt operator()() {
    return state_ = multiply_add(Multiplier, state_, Increment);
  }

  /// Skips `count` outputs in O(log count) steps.
  IMPEL_HOST_DEVICE void discard(unsigned long long count) {
    UInt factor = Multiplier;
    UInt offset = Increment;
    for (; count != 0; count >>= 1U) {
      if ((count & 1U) != 0) state_ = multiply_add(factor, state_, offset);
      if constexpr (Increment != 0) offset = multiply_add(factor, offset, offset);
      factor = multiply_add(factor, factor, 0);
    }
  }

  IMPEL_HOST_DEVICE friend bool operator==(const linear_congruential_engine& a,
                                           const linear_congruential_engine& b) {
    return a.state_ == b.state_;
  }

 private:
  friend detail::randomness::with_state<linear_congruential_engine>;

  IMPEL_HOST_DEVICE static UInt multiply_add(UInt a, UInt x, UInt c) {
    if constexpr (Modulus == 0) {
      return static_cast<UInt>(std::uint64_t{a} * x + c);
    } else if constexpr (std::uint64_t{max} >> 32U == 0) {
      return static_cast<UInt>((std::uint64_t{a} * x + c) % Modulus);
    } else {
      return static_cast<UInt>((detail::uint128{a} * x + c) % Modulus);
    }
  }

  template <class Stream>
  void write(Stream& out) const {
    out << state_;
  }

  template <class Stream>
  void read(Stream& in) {
    in >> state_;
  }

  UInt state_ = 0;
};

/// Park and Miller's "minimal standard" engines, of 1988 and 1993.
using minstd_rand0 = linear_congruential_engine<std::uint32_t, 16807, 0, 2147483647>;
using minstd_rand = linear_congruential_engine<std::uint32_t, 48271, 0, 2147483647>;
using default_random_engine = minstd_rand;

}  // namespace random

using random::default_random_engine;
using random::linear_congruential_engine;
using random::minstd_rand;
using random::minstd_rand0;

IMPEL_NAMESPACE_END
