// Integers spread evenly over a range.
#pragma once

#include "../core/limits.h"
#include "uniform_real_distribution.h"

IMPEL_NAMESPACE_BEGIN
namespace random {

/// Scales one output of an engine to the integers from `a` to `b`, both included. To give Thrust's
/// sequence it rounds towards zero, so a range with negative numbers is not quite even.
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
  IMPEL_HOST_DEVICE Int min() const { return a(); }
  IMPEL_HOST_DEVICE Int max() const { return b(); }

 private:
  template <class Engine>
  IMPEL_HOST_DEVICE static Int draw(Engine& engine, const pair<Int, Int>& ends) {
    const auto low = static_cast<double>(ends.first);
    const auto high = static_cast<double>(ends.second);
    const double real = uniform_real_distribution<double>(low, high + 1)(engine);
    // Rounding must not leave the range, whether towards zero or to a double.
    if (real >= high) return ends.second;
    return real <= low ? ends.first : static_cast<Int>(real);
  }

  friend base;
};

}  // namespace random

using random::uniform_int_distribution;

IMPEL_NAMESPACE_END
