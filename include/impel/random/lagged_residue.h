// Jumps a subtract-with-carry engine ahead, by way of the congruential engine that it equals.
//
// With base b and lags s < r, let m = b^r - b^s + 1. Read the last r outputs as a number X, the
// oldest lowest, and let Y = X - (X's top s digits) + carry. The next output is the digit x that
// makes Y + x m divisible by b, and the quotient is the next Y. So a step divides Y by b modulo m,
// which is also one round of Montgomery's multiplication.
#pragma once

#include "words.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::randomness {

/// A number from 0 to m, in digits of `WordSize` bits. Its arithmetic stays out of line: a GPU
/// compiler would unroll the nested loops at every draw and `discard`, which takes it minutes.
template <std::size_t WordSize, std::size_t S, std::size_t R>
class lagged_residue {
 public:
  /// Moves `outputs`, oldest first, and `carry` on by `count` steps, which is at least `R`.
  template <class UInt>
  IMPEL_HOST_DEVICE __attribute__((noinline)) static void advance(UInt (&outputs)[R], UInt& carry,
                                                                  unsigned long long count) {
    lagged_residue state;
    int128 sum = carry;
    for (std::size_t i = 0; i < R; ++i) {
      sum += int128{outputs[i]} - (i < S ? outputs[R - S + i] : 0);
      state.digits_[i] = take_digit(sum);
    }
    state = state.times(inverse_power(count - R));
    for (UInt& output : outputs) output = static_cast<UInt>(state.step());
    carry = static_cast<UInt>((state.digits_[0] - outputs[0] + outputs[R - S]) & digit_mask);
  }

 private:
  static constexpr std::uint64_t digit_mask = low_bits<std::uint64_t>(WordSize);

  IMPEL_HOST_DEVICE static std::uint64_t take_digit(int128& sum) {
    const std::uint64_t digit = static_cast<std::uint64_t>(sum) & digit_mask;
    sum >>= WordSize;
    return digit;
  }

  /// Digit `i` of m, where -1 is allowed.
  IMPEL_HOST_DEVICE static int modulus_digit(std::size_t i) {
    return (i == 0 || i == R ? 1 : 0) - (i == S ? 1 : 0);
  }

  /// Adds `factor * other`, then divides by b modulo m. Returns the multiple of m that it added.
  IMPEL_HOST_DEVICE __attribute__((noinline)) std::uint64_t add_and_step(
      std::uint64_t factor, const lagged_residue& other) {
    const std::uint64_t multiple = (0 - (digits_[0] + factor * other.digits_[0])) & digit_mask;
    int128 sum = 0;
    for (std::size_t i = 0; i <= R; ++i) {
      sum += int128{factor} * other.digits_[i] + int128{multiple} * modulus_digit(i) + digits_[i];
      const std::uint64_t digit = take_digit(sum);
      if (i > 0) digits_[i - 1] = digit;
    }
    digits_[R] = take_digit(sum);
    return multiple;
  }

  IMPEL_HOST_DEVICE std::uint64_t step() { return add_and_step(0, *this); }

  /// This number times `other`, divided by b^r modulo m.
  IMPEL_HOST_DEVICE __attribute__((noinline)) lagged_residue times(
      const lagged_residue& other) const {
    lagged_residue product;
    for (std::size_t i = 0; i < R; ++i) product.add_and_step(digits_[i], other);

    lagged_residue reduced;
    int128 sum = 0;
    bool is_zero = true;
    for (std::size_t i = 0; i <= R; ++i) {
      sum += int128{product.digits_[i]} - modulus_digit(i);
      reduced.digits_[i] = take_digit(sum);
      is_zero = is_zero && reduced.digits_[i] == 0;
    }
    // m itself stays: it is the state whose outputs are all ones, and zero is another state.
    return sum < 0 || is_zero ? product : reduced;
  }

  /// b^(r - count) modulo m, so that `times` of it takes `count` steps.
  IMPEL_HOST_DEVICE static lagged_residue inverse_power(unsigned long long count) {
    lagged_residue power;
    for (std::size_t i = 0; i < S; ++i) power.digits_[i] = digit_mask;
    for (unsigned long long bit = 1ULL << 63U; bit != 0; bit >>= 1U) {
      if (bit > count) continue;
      power = power.times(power);
      if ((count & bit) != 0) power.step();
    }
    return power;
  }

  std::uint64_t digits_[R + 1] = {};
};

}  // namespace detail::randomness
IMPEL_NAMESPACE_END
