// Estimates pi from random points. Each point skips to its own place in one sequence, and
// `sum` adds exactly, so the estimate does not depend on how the work is shared out.
// Cost: O(log n) steps to skip and two draws for each point, and no memory.
#include <impel/random.h>
#include <impel/ranges.h>
#include <impel/sum.h>

#include <cmath>

#include "check.h"

constexpr int n = 100000;

struct share_of_point {
  IMPEL_HOST_DEVICE double operator()(int point) const {
    impel::default_random_engine engine(42);
    engine.discard(2 * static_cast<unsigned long long>(point));
    impel::uniform_real_distribution<double> side;
    const double x = side(engine);
    const double y = side(engine);
    return x * x + y * y < 1 ? 4.0 / n : 0.0;
  }
};

int main() {
  const auto shares = impel::iota(n) | impel::transform(share_of_point{});
  const double estimate = impel::sum(impel::device, shares);
  example::check(std::fabs(estimate - 3.14159) < 0.02, "the estimate is near pi");
  example::check(estimate == impel::sum(impel::seq, shares), "one thread gives the same bits");
}
