// The Gaussian distribution.
#pragma once

#include <cmath>

#include "../core/limits.h"
#include "distribution.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::randomness {

/// The x with erfc(x) = y, for y from 0 to about 1.
template <class Real>
IMPEL_HOST_DEVICE Real inverse_erfc(Real y) {
#if IMPEL_DEVICE_PASS
  if constexpr (std::is_same_v<Real, float>) {
    return ::erfcinvf(y);
  } else {
    return ::erfcinv(y);
  }
#else
  // The host's library has none. Winitzki's estimate is good to 3 digits, and each of Halley's
  // steps triples them.
  constexpr double shape = 0.147;
  constexpr double two_over_pi = 0.6366197723675814;
  constexpr double two_over_root_pi = 1.1283791670955126;
  const auto target = static_cast<double>(y);
  const double logarithm = std::fmin(std::log(target * (2 - target)), 0.0);
  const double middle = two_over_pi / shape + logarithm / 2;
  double x = std::sqrt(std::sqrt(middle * middle - logarithm / shape) - middle);
  for (int step = 0; step < 2; ++step) {
    const double miss = std::erfc(x) - target;
    x += miss / (two_over_root_pi * std::exp(-x * x) - x * miss);
  }
  return static_cast<Real>(x);
#endif
}

}  // namespace detail::randomness

namespace random {

/// Turns one output of an engine into a normal deviate, by inverting the distribution function.
/// Every compiler and backend gives the same draws, up to rounding.
template <class Real = double>
class normal_distribution
    : public detail::randomness::distribution<normal_distribution<Real>, Real> {
  using base = detail::randomness::distribution<normal_distribution, Real>;

 public:
  IMPEL_HOST_DEVICE normal_distribution() : normal_distribution(0) {}
  IMPEL_HOST_DEVICE explicit normal_distribution(Real mean, Real stddev = 1)
      : base({mean, stddev}) {}
  IMPEL_HOST_DEVICE explicit normal_distribution(const pair<Real, Real>& shape) : base(shape) {}

  IMPEL_HOST_DEVICE Real mean() const { return this->param().first; }
  IMPEL_HOST_DEVICE Real stddev() const { return this->param().second; }
  IMPEL_HOST_DEVICE Real(min)() const { return -(max)(); }
  IMPEL_HOST_DEVICE Real(max)() const { return detail::greatest_of<Real>; }

 private:
  IMPEL_ANY_SIDE
  template <class Engine>
  IMPEL_HOST_DEVICE static Real draw(Engine& engine, const pair<Real, Real>& shape) {
    using range = detail::randomness::range_of<Engine>;
    // Thrust counts one output too few, which only a narrow engine would show.
    constexpr double outputs = static_cast<double>(range::span) + (range::span < 0x7FFFFF ? 1 : 0);
    constexpr auto width = static_cast<Real>(1 / outputs);
    constexpr auto root_two = static_cast<Real>(1.4142135623730951);

    // Measuring from the nearer end keeps both tails precise.
    const auto rank = engine() - range::least;
    const bool above = rank > range::span / 2;
    const Real tail = static_cast<Real>(above ? range::span - rank : rank) * width + width / 2;
    const Real scale = shape.second * (above ? root_two : -root_two);
    return shape.first + scale * detail::randomness::inverse_erfc(2 * tail);
  }

  friend base;
};

}  // namespace random

using random::normal_distribution;

IMPEL_NAMESPACE_END
