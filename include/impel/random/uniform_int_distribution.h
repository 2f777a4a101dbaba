// Integers spread evenly over a range.
#pragma once

#include "../core/limits.h"
#include "draw_up_to.h"
#include "uniform_real_distribution.h"

IMPEL_NAMESPACE_BEGIN
namespace random {

/// Draws the integers from `a` to `b`, both included. A draw takes one output of the engine, and is
/// Thrust's if `a` is not negative, when the engine has 1024 outputs for each value or the same
/// number for all. Otherwise it takes the fewest whose combinations give each value 1024.
template <class Int = int>
class uniform_int_distribution
    : public detail::randomness::distribution<uniform_int_distribution<Int>, Int> {
  using base = detail::randomness::distribution<uniform_int_distribution, Int>;

 public:
  IMPEL_HOST_DEVICE uniform_int_distribution() : uniform_int_distribution(0) {}
  IMPEL_HOST_DEVICE explicit uniform_int_distribution(Int a, Int b = detail::greatest_of<Int>)
      : base({a, b}) {}
  IMPEL_HOST_DEVICE explicit uniform_int_distribution(const pair<Int, Int>& ends) : base(ends) {}

  IMPEL_HOST_DEVICE Int a() const { return this->param().first; }
  IMPEL_HOST_DEVICE Int b() const { return this->param().second; }
  IMPEL_HOST_DEVICE Int(min)() const { return a(); }
  IMPEL_HOST_DEVICE Int(max)() const { return b(); }

 private:
  template <class Engine>
  IMPEL_HOST_DEVICE static Int draw(Engine& engine, const pair<Int, Int>& ends) {
    if constexpr (std::is_floating_point_v<Int>) {
      // Thrust takes these types too, and does not round them.
      return uniform_real_distribution<Int>(ends.first, ends.second + 1)(engine);
    } else {
      using word = std::conditional_t<(sizeof(Int) > 8), detail::uint128, std::uint64_t>;
      const auto low = static_cast<word>(ends.first);  // NOLINT(bugprone-signed-char-misuse)
      const word span = static_cast<word>(ends.second) - low;
      return static_cast<Int>(low + detail::randomness::draw_up_to(engine, span));
    }
  }

  friend base;
};

}  // namespace random

using random::uniform_int_distribution;

IMPEL_NAMESPACE_END
