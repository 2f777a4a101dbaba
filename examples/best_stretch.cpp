// Finds the greatest sum of any stretch of neighbours. The best stretch that ends at a position is
// the running sum there, less the lowest running sum so far.
// Cost: two scans and a reduction, which is O(n) work, and two arrays of sums.
#include <impel/device_vector.h>
#include <impel/ranges.h>

#include <algorithm>

#include "check.h"
#include "pipelines/scramble.h"

struct gain_or_loss {
  IMPEL_HOST_DEVICE int operator()(int day) const {
    return static_cast<int>(example::scramble(day, 1) % 201) - 100;
  }
};

int main() {
  const auto policy = impel::device;
  constexpr int n = 100000;
  const auto changes = impel::iota(n) | impel::transform(gain_or_loss{});

  impel::device_vector<int> sums(n), lows(n);
  impel::inclusive_scan(policy, changes, sums);
  impel::inclusive_scan(policy, sums, lows, 0, impel::minimum<int>());
  const auto rises = impel::zip(sums, lows) | impel::transform(impel::minus<>());
  const int best = impel::reduce(policy, rises, 0, impel::maximum<int>());

  int expected = 0;
  for (int day = 0, ending_here = 0; day < n; ++day) {
    ending_here = std::max(0, ending_here + gain_or_loss{}(day));
    expected = std::max(expected, ending_here);
  }
  example::check(best == expected, "Kadane's loop finds the same sum");
}
