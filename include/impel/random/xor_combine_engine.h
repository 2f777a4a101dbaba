// An engine that mixes two others.
#pragma once

#include "linear_feedback_shift_engine.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::randomness {

/// The numbers from 0 to `span`, shifted left, as they are chosen bit by bit from the top.
template <class UInt>
struct shifted_range {
  UInt span;
  std::size_t shift;

  /// 1 if choosing `digit` at `bit` leaves the number below its bound, 0 if level with it, and -1
  /// if that digit cannot be chosen. `below` is the answer for the bits above.
  IMPEL_HOST_DEVICE constexpr int after(std::size_t bit, int digit, int below) const {
    if (bit < shift) return digit == 0 ? below : -1;
    const UInt bound = detail::lesser(span, randomness::low_bits<UInt>(bits_of<UInt> - shift));
    return below != 0 ? 1 : static_cast<int>((bound >> (bit - shift)) & 1U) - digit;
  }
};

/// The greatest `x ^ y` for `x` in `a` and `y` in `b`.
template <class UInt>
IMPEL_HOST_DEVICE constexpr UInt greatest_xor(shifted_range<UInt> a, shifted_range<UInt> b) {
  UInt greatest = 0;
  int cases = 1;  // Bit 2p + q is set if the best prefix can leave `below` at p for a, q for b.
  for (std::size_t bit = bits_of<UInt>; bit-- > 0;) {
    int giving[2] = {0, 0};
    for (int choice = 0; choice < 16; ++choice) {
      const int below = choice >> 2;
      const int x = choice & 1;
      const int y = (choice >> 1) & 1;
      const int first_state = a.after(bit, x, below >> 1);
      const int second_state = b.after(bit, y, below & 1);
      if (((cases >> below) & 1) != 0 && first_state >= 0 && second_state >= 0)
        giving[x ^ y] |= 1 << (2 * first_state + second_state);
    }
    if (giving[1] != 0) greatest |= static_cast<UInt>(UInt{1} << bit);
    cases = giving[1] != 0 ? giving[1] : giving[0];
  }
  return greatest;
}

}  // namespace detail::randomness

namespace random {

/// Yields the exclusive or of two engines' outputs, shifted left by `Shift1` and `Shift2`.
template <class Engine1, std::size_t Shift1, class Engine2, std::size_t Shift2 = 0>
class xor_combine_engine
    : public detail::randomness::with_state<xor_combine_engine<Engine1, Shift1, Engine2, Shift2>> {
 public:
  using base1_type = Engine1;
  using base2_type = Engine2;
  using result_type =
      std::conditional_t<(sizeof(typename Engine2::result_type) >
                          sizeof(typename Engine1::result_type)),
                         typename Engine2::result_type, typename Engine1::result_type>;

  static constexpr std::size_t shift1 = Shift1;
  static constexpr std::size_t shift2 = Shift2;
  static constexpr result_type min = 0;
  static constexpr result_type max = detail::randomness::greatest_xor<result_type>(
      {Engine1::max - Engine1::min, Shift1}, {Engine2::max - Engine2::min, Shift2});

  xor_combine_engine() = default;
  IMPEL_HOST_DEVICE xor_combine_engine(const Engine1& first, const Engine2& second)
      : first_(first), second_(second) {}
  IMPEL_HOST_DEVICE xor_combine_engine(result_type value) { seed(value); }

  IMPEL_HOST_DEVICE void seed() { *this = xor_combine_engine(); }

  /// One part that runs is enough, so Thrust's sequence is kept unless it is all zeros.
  IMPEL_HOST_DEVICE void seed(result_type value) {
    if (seed_as_given(*this, value)) return;
    first_.seed(static_cast<typename Engine1::result_type>(value));
    second_.seed(static_cast<typename Engine2::result_type>(value));
  }

  IMPEL_HOST_DEVICE result_type operator()() {
    const result_type x = first_() - Engine1::min;
    const result_type y = second_() - Engine2::min;
    return (x << Shift1) ^ (y << Shift2);
  }

  /// Skips `count` outputs, as fast as the two engines skip.
  IMPEL_HOST_DEVICE void discard(unsigned long long count) {
    first_.discard(count);
    second_.discard(count);
  }

  IMPEL_HOST_DEVICE const Engine1& base1() const { return first_; }
  IMPEL_HOST_DEVICE const Engine2& base2() const { return second_; }

  IMPEL_HOST_DEVICE friend bool operator==(const xor_combine_engine& a,
                                           const xor_combine_engine& b) {
    return a.first_ == b.first_ && a.second_ == b.second_;
  }

 private:
  friend detail::randomness::with_state<xor_combine_engine>;

  IMPEL_HOST_DEVICE friend bool seed_as_given(xor_combine_engine& engine, result_type value) {
    using detail::randomness::seed_as_given;
    const bool first_runs =
        seed_as_given(engine.first_, static_cast<typename Engine1::result_type>(value));
    return seed_as_given(engine.second_, static_cast<typename Engine2::result_type>(value)) ||
           first_runs;
  }

  template <class Stream>
  void write(Stream& out) const {
    out << first_ << ' ' << second_;
  }

  template <class Stream>
  void read(Stream& in) {
    in >> first_ >> second_;
  }

  Engine1 first_;
  Engine2 second_;
};

/// L'Ecuyer's combination of three shift registers, with a period near 2^88.
using taus88 = xor_combine_engine<
    linear_feedback_shift_engine<std::uint32_t, 32, 31, 13, 12>, 0,
    xor_combine_engine<linear_feedback_shift_engine<std::uint32_t, 32, 29, 2, 4>, 0,
                       linear_feedback_shift_engine<std::uint32_t, 32, 28, 3, 17>>>;

}  // namespace random

using random::taus88;
using random::xor_combine_engine;

IMPEL_NAMESPACE_END
