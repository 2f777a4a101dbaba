// build: cpu
#include "segment_checks.h"

namespace segmented_cpu_test {
using namespace segment_checks;

shape short_list() { return of_sizes("short", {0, 0, 3, 1, 0, 9, 2, 0, 0, 0, 5, 1, 1, 30, 0}, 2); }

TEST(SegmentedOnCpu, BlocksMayEndAnywhere) {
  for (int grain = 1; grain < 12; ++grain) {
    const auto policy = test::policy().with_threads(3).with_grain(grain);
    check_reduce(policy, short_list(), affine_from, compose{});
    check_scan<true>(policy, short_list(), affine_from, compose{});
    check_sort_by_key(policy, short_list(), tied_key, same_bits, impel::less<int>());
    check_visits(policy, short_list());
  }
}

TEST(SegmentedOnCpu, DeterministicSumsAreTheSameAtAnyThreadCount) {
  const auto items = test::random_values<float>(200000);
  const int offsets[] = {0, 7, 150001, 200000};
  const auto sums_on = [&](int threads) {
    auto policy = test::policy().with_threads(threads);
    policy.settings.is_deterministic = true;
    std::vector<float> sums(3);
    impel::segmented_reduce(policy, items.data(), items.data() + items.size(), offsets, offsets + 4,
                            sums.data());
    return sums;
  };
  EXPECT_TRUE(test::same(sums_on(3), sums_on(1)));
}

}  // namespace segmented_cpu_test
