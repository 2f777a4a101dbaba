// Real numbers spread evenly over an interval.
#pragma once

#include <cmath>

#include "../core/limits.h"
#include "distribution.h"

IMPEL_NAMESPACE_BEGIN
namespace random {

/// Scales one output of an engine to [a, b).
template <class Real = double>
class uniform_real_distribution
    : public detail::randomness::distribution<uniform_real_distribution<Real>, Real> {
  using base = detail::randomness::distribution<uniform_real_distribution, Real>;

 public:
  IMPEL_HOST_DEVICE uniform_real_distribution() : uniform_real_distribution(0) {}
  IMPEL_HOST_DEVICE explicit uniform_real_distribution(Real a, Real b = 1) : base({a, b}) {}
  IMPEL_HOST_DEVICE explicit uniform_real_distribution(const pair<Real, Real>& ends) : base(ends) {}

  IMPEL_HOST_DEVICE Real a() const { return this->param().first; }
  IMPEL_HOST_DEVICE Real b() const { return this->param().second; }
  IMPEL_HOST_DEVICE Real(min)() const { return a(); }
  IMPEL_HOST_DEVICE Real(max)() const { return b(); }

 private:
  IMPEL_ANY_SIDE
  template <class Engine>
  IMPEL_HOST_DEVICE static Real draw(Engine& engine, const pair<Real, Real>& ends) {
    using range = detail::randomness::range_of<Engine>;
    const Real fraction =
        static_cast<Real>(engine() - range::least) / (Real{1} + static_cast<Real>(range::span));
    const Real a = ends.first;
    const Real b = ends.second;
    if constexpr (std::is_floating_point_v<Real>) {
      const bool is_too_wide = b / 2 - a / 2 > detail::greatest_of<Real> / 2;
      const Real real =
          is_too_wide ? 2 * (fraction * (b / 2 - a / 2) + a / 2) : fraction * (b - a) + a;
      return real >= b && a < b ? instead_of_end(a, b) : real;
    } else {
      return fraction * (b - a) + a;
    }
  }

  /// For a draw that rounded up to `b`. Rounding leaves each end half a number's share, so where
  /// the interval has few numbers and that would show, `a` gets the half that `b` cannot keep.
  IMPEL_HOST_DEVICE static Real instead_of_end(Real a, Real b) {
    const Real last = std::nextafter(b, a);
    return (b - last) * detail::randomness::evenness > b - a ? a : last;
  }

  friend base;
};

}  // namespace random

using random::uniform_real_distribution;

IMPEL_NAMESPACE_END
