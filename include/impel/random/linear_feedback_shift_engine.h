// Tausworthe's shift-register engine.
#pragma once

#include "with_state.h"
#include "words.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::randomness {

/// Seeds an engine without mending the seed, and returns whether it then gives more than zeros.
/// Engines that can be stuck at zero have overloads.
template <class Engine>
IMPEL_HOST_DEVICE bool seed_as_given(Engine& engine, typename Engine::result_type value) {
  engine.seed(value);
  return true;
}

}  // namespace detail::randomness

namespace random {

/// Yields words of `WordSize` bits from the trinomial x^K + x^Q + 1, moving `S` bits at a time.
template <class UInt, std::size_t WordSize, std::size_t Exponent1, std::size_t Exponent2,
          std::size_t S>
class linear_feedback_shift_engine
    : public detail::randomness::with_state<
          linear_feedback_shift_engine<UInt, WordSize, Exponent1, Exponent2, S>> {
 public:
  using result_type = UInt;

  static constexpr std::size_t word_size = WordSize;
  static constexpr std::size_t exponent1 = Exponent1;
  static constexpr std::size_t exponent2 = Exponent2;
  static constexpr std::size_t step_size = S;
  static constexpr UInt min = 0;
  static constexpr UInt max = detail::randomness::low_bits<UInt>(WordSize);
  static constexpr UInt default_seed = 341;

  linear_feedback_shift_engine() = default;
  IMPEL_HOST_DEVICE explicit linear_feedback_shift_engine(UInt value) { seed(value); }

  /// A seed that leaves the register empty would give zeros for ever, so another stands for it.
  IMPEL_HOST_DEVICE void seed(UInt value = default_seed) {
    if (!seed_as_given(*this, value))
      state_ = static_cast<UInt>(max & ~(value << (WordSize - Exponent1)));
  }

  IMPEL_HOST_DEVICE UInt operator()() { return state_ = next(state_); }

  /// Skips `count` outputs in O(log count) steps.
  IMPEL_HOST_DEVICE void discard(unsigned long long count) {
    if (count > 8 * bits * bits) {
      state_ = jumped(state_, count);
    } else {
      for (; count != 0; --count) state_ = next(state_);
    }
  }

  IMPEL_HOST_DEVICE friend bool operator==(const linear_feedback_shift_engine& a,
                                           const linear_feedback_shift_engine& b) {
    return a.state_ == b.state_;
  }

 private:
  friend detail::randomness::with_state<linear_feedback_shift_engine>;

  static constexpr std::size_t bits = detail::randomness::bits_of<UInt>;
  static constexpr UInt live = max ^ detail::randomness::low_bits<UInt>(WordSize - Exponent1);

  IMPEL_HOST_DEVICE friend bool seed_as_given(linear_feedback_shift_engine& engine, UInt value) {
    engine.state_ = value;
    return (value & live) != 0;
  }

  /// A map that is linear in the bits of the state, held as the image of each bit.
  struct bit_matrix {
    UInt images[bits];

    IMPEL_HOST_DEVICE UInt operator()(UInt word) const {
      UInt image = 0;
      for (std::size_t i = 0; i < bits; ++i) {
        if (((word >> i) & 1U) != 0) image ^= images[i];
      }
      return image;
    }
  };

  IMPEL_HOST_DEVICE static UInt next(UInt word) {
    const auto feedback =
        static_cast<UInt>((((word << Exponent2) ^ word) & max) >> (Exponent1 - S));
    return static_cast<UInt>((((word & live) << S) & max) ^ feedback);
  }

  // Out of line, so that its matrices cost a kernel neither registers nor compile time at each
  // call.
  IMPEL_HOST_DEVICE __attribute__((noinline)) static UInt jumped(UInt state,
                                                                 unsigned long long count) {
    bit_matrix power{};
    for (std::size_t i = 0; i < bits; ++i) power.images[i] = next(static_cast<UInt>(UInt{1} << i));
    for (; count != 0; count >>= 1U) {
      if ((count & 1U) != 0) state = power(state);
      const bit_matrix root = power;
      for (UInt& image : power.images) image = root(image);
    }
    return state;
  }

  template <class Stream>
  void write(Stream& out) const {
    out << state_;
  }

  template <class Stream>
  void read(Stream& in) {
    in >> state_;
  }

  UInt state_ = default_seed;
};

}  // namespace random

using random::linear_feedback_shift_engine;

IMPEL_NAMESPACE_END
