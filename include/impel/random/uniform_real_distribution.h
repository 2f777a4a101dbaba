// Real numbers spread evenly over an interval.
#pragma once

#include "distribution.h"

IMPEL_NAMESPACE_BEGIN
namespace random {

/// Scales one output of an engine to [a, b). Rounding can give `b` itself when the engine has more
/// bits than `Real`.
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
  IMPEL_HOST_DEVICE Real min() const { return a(); }
  IMPEL_HOST_DEVICE Real max() const { return b(); }

 private:
  IMPEL_ANY_SIDE
  template <class Engine>
  IMPEL_HOST_DEVICE static Real draw(Engine& engine, const pair<Real, Real>& ends) {
    using range = detail::randomness::range_of<Engine>;
    const Real fraction =
        static_cast<Real>(engine() - range::least) / (Real{1} + static_cast<Real>(range::span));
    return fraction * (ends.second - ends.first) + ends.first;
  }

  friend base;
};

}  // namespace random

using random::uniform_real_distribution;

IMPEL_NAMESPACE_END
