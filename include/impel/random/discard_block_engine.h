// An engine that drops most of another's outputs, which weakens their correlations.
#pragma once

#include "subtract_with_carry_engine.h"

IMPEL_NAMESPACE_BEGIN
namespace random {

/// Yields the first `R` of every `BlockSize` outputs of `Engine`.
template <class Engine, std::size_t BlockSize, std::size_t R>
class discard_block_engine
    : public detail::randomness::with_state<discard_block_engine<Engine, BlockSize, R>> {
  static_assert(0 < R && R <= BlockSize, "impel: discard_block_engine needs 0 < r <= p.");

 public:
  using base_type = Engine;
  using result_type = typename Engine::result_type;

  static constexpr std::size_t block_size = BlockSize;
  static constexpr std::size_t used_block = R;
  static constexpr result_type min = Engine::min;
  static constexpr result_type max = Engine::max;

  discard_block_engine() = default;
  IMPEL_HOST_DEVICE explicit discard_block_engine(const Engine& base) : base_(base) {}
  IMPEL_HOST_DEVICE explicit discard_block_engine(result_type value) : base_(value) {}

  IMPEL_HOST_DEVICE void seed() { *this = discard_block_engine(); }
  IMPEL_HOST_DEVICE void seed(result_type value) { *this = discard_block_engine(value); }

  IMPEL_HOST_DEVICE result_type operator()() {
    if (used_ >= R) finish_block();
    ++used_;
    return base_();
  }

  /// Skips `count` outputs, as fast as `Engine` skips.
  IMPEL_HOST_DEVICE void discard(unsigned long long count) {
    if (count > R - used_) {
      count -= R - used_;
      finish_block();
      // The last block stays open, as it does after a call.
      for (unsigned long long blocks = (count - 1) / R; blocks != 0;) {
        const unsigned long long some = detail::lesser(blocks, ~0ULL / BlockSize);
        base_.discard(some * BlockSize);
        blocks -= some;
      }
      count = (count - 1) % R + 1;
    }
    base_.discard(count);
    used_ += static_cast<std::size_t>(count);
  }

  IMPEL_HOST_DEVICE const Engine& base() const { return base_; }

  IMPEL_HOST_DEVICE friend bool operator==(const discard_block_engine& a,
                                           const discard_block_engine& b) {
    return a.base_ == b.base_ && a.used_ == b.used_;
  }

 private:
  friend detail::randomness::with_state<discard_block_engine>;

  IMPEL_HOST_DEVICE void finish_block() {
    base_.discard(BlockSize - used_);
    used_ = 0;
  }

  template <class Stream>
  void write(Stream& out) const {
    out << base_ << ' ' << used_;
  }

  template <class Stream>
  void read(Stream& in) {
    in >> base_ >> used_;
    if (used_ > R) in.setstate(Stream::failbit);
  }

  Engine base_;
  std::size_t used_ = 0;
};

/// Lüscher's engines, of 24 and 48 bits.
using ranlux24 = discard_block_engine<ranlux24_base, 223, 23>;
using ranlux48 = discard_block_engine<ranlux48_base, 389, 11>;

}  // namespace random

using random::discard_block_engine;
using random::ranlux24;
using random::ranlux48;

IMPEL_NAMESPACE_END
