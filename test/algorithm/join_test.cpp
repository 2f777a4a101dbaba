// build: sample
#include <climits>

#include "join_checks.h"

namespace join_test {
using namespace join_checks;

TEST(Join, FindsEveryPairOfDenseOrScatteredKeys) {
  for (const std::uint64_t step : {std::uint64_t{1}, far_apart}) {
    check_both_ways(spaced_keys<int>(700, 1000, step, 1), spaced_keys<int>(5000, 1500, step, 2));
  }
}

TEST(Join, TakesEmptyAndShortSides) {
  check_both_ways<int>({}, {});
  check_both_ways<int>({}, {1, 2});
  check_both_ways<int>({5}, {5});
  check_both_ways<int>({5}, {4, 6});
}

TEST(Join, ReservesNoKey) {
  check_both_ways<int>({INT_MIN, -1, 0, INT_MAX}, {0, INT_MAX, 1, -1, INT_MIN, -2, INT_MAX});
  check_both_ways<int>({INT_MAX, INT_MAX - 1}, {INT_MIN, INT_MIN + 1, INT_MAX, 0});
}

TEST(Join, SharesOutAKeyThatRepeatsOnBothSides) {
  auto few = spaced_keys<int>(400, 300, far_apart, 3);
  auto many = spaced_keys<int>(3000, 300, far_apart, 4);
  std::fill(few.begin() + 50, few.begin() + 200, 7);
  std::fill(many.begin() + 500, many.begin() + 560, 7);
  many.back() = 7;
  check_both_ways(few, many);
}

}  // namespace join_test
