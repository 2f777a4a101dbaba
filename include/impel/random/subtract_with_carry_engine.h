// Marsaglia and Zaman's lagged engine.
#pragma once

#include "lagged_residue.h"
#include "linear_congruential_engine.h"

IMPEL_NAMESPACE_BEGIN
namespace random {

/// Yields the output of `S` steps ago, less that of `R` steps ago and a borrow, in `WordSize` bits.
template <class UInt, std::size_t WordSize, std::size_t S, std::size_t R>
class subtract_with_carry_engine
    : public detail::randomness::with_state<subtract_with_carry_engine<UInt, WordSize, S, R>> {
  static_assert(0 < S && S < R && 0 < WordSize && WordSize < detail::randomness::bits_of<UInt>,
                "impel: subtract_with_carry_engine needs 0 < s < r, and a word narrower than its "
                "result type.");

 public:
  using result_type = UInt;

  static constexpr std::size_t word_size = WordSize;
  static constexpr std::size_t short_lag = S;
  static constexpr std::size_t long_lag = R;
  static constexpr UInt min = 0;
  static constexpr UInt max = detail::randomness::low_bits<UInt>(WordSize);
  static constexpr UInt default_seed = 19780503;

  IMPEL_HOST_DEVICE subtract_with_carry_engine() { seed(); }
  IMPEL_HOST_DEVICE explicit subtract_with_carry_engine(UInt value) { seed(value); }

  /// Fills each word from one draw of a 31-bit engine, even a wider word, as Thrust does.
  IMPEL_HOST_DEVICE void seed(UInt value = default_seed) {
    linear_congruential_engine<UInt, 40014, 0, 2147483563> source(value == 0 ? UInt{default_seed}
                                                                             : value);
    for (UInt& output : outputs_) output = source() & max;
    carry_ = outputs_[R - 1] == 0 ? 1 : 0;
    oldest_ = 0;
  }

  IMPEL_HOST_DEVICE UInt operator()() {
    const UInt recent = from_oldest(R - S);
    const UInt taken = outputs_[oldest_] + carry_;
    const UInt output = (recent - taken) & max;
    carry_ = recent < taken ? 1 : 0;
    outputs_[oldest_] = output;
    oldest_ = oldest_ + 1 == R ? 0 : oldest_ + 1;
    return output;
  }

  /// Skips `count` outputs in O(log count) steps.
  IMPEL_HOST_DEVICE void discard(unsigned long long count) {
    if (count > 32 * R * R) return jump(count);
    for (; count != 0; --count) (*this)();
  }

  IMPEL_HOST_DEVICE friend bool operator==(const subtract_with_carry_engine& a,
                                           const subtract_with_carry_engine& b) {
    for (std::size_t i = 0; i < R; ++i) {
      if (a.from_oldest(i) != b.from_oldest(i)) return false;
    }
    return a.carry_ == b.carry_;
  }

 private:
  friend detail::randomness::with_state<subtract_with_carry_engine>;

  IMPEL_HOST_DEVICE UInt from_oldest(std::size_t age) const {
    const std::size_t i = oldest_ + age;
    return outputs_[i < R ? i : i - R];
  }

  IMPEL_HOST_DEVICE void jump(unsigned long long count) {
    for (; oldest_ != 0; --count) (*this)();
    detail::randomness::lagged_residue<WordSize, S, R>::advance(outputs_, carry_, count);
  }

  template <class Stream>
  void write(Stream& out) const {
    for (std::size_t i = 0; i < R; ++i) out << from_oldest(i) << ' ';
    out << carry_;
  }

  template <class Stream>
  void read(Stream& in) {
    for (UInt& output : outputs_) in >> output;
    in >> carry_;
    oldest_ = 0;
  }

  UInt outputs_[R] = {};
  UInt carry_ = 0;
  unsigned oldest_ = 0;
};

/// The engines under ranlux24 and ranlux48.
using ranlux24_base = subtract_with_carry_engine<std::uint32_t, 24, 10, 24>;
using ranlux48_base = subtract_with_carry_engine<std::uint64_t, 48, 5, 12>;

}  // namespace random

using random::ranlux24_base;
using random::ranlux48_base;
using random::subtract_with_carry_engine;

IMPEL_NAMESPACE_END
