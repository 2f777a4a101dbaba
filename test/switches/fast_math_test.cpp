// Under -Ofast, where comparisons of NaNs and denormals mean little, no element is lost.
#include <impel/selection.h>
#include <impel/sort.h>
#include <impel/std_algorithms.h>

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "support/support.h"

namespace fast_math_test {

using words = std::vector<std::uint32_t>;

template <class To, class From>
std::vector<To> recast(const std::vector<From>& items) {
  std::vector<To> result(items.size());
  std::memcpy(result.data(), items.data(), items.size() * sizeof(To));
  return result;
}

words sorted(words items) {
  std::sort(items.begin(), items.end());
  return items;
}

/// Positive denormals, ordinary numbers and one NaN many times, whose bits rise as they do.
words hard_floats() {
  words items = test::random_values<std::uint32_t>(100000, 0, 0x1ffffff);
  for (std::uint32_t& item : items) item = item % 4 == 0 ? 0x7fc00000 : item;
  return items;
}

TEST(FastMath, ThePlainOrderIsThatOfASort) {
  const words expected = sorted(hard_floats());
  auto items = recast<float>(hard_floats());
  const auto middle = items.begin() + 10000;
  impel::nth_element(test::policy(), items.begin(), middle, items.end());
  EXPECT_EQ(recast<std::uint32_t>(items)[10000], expected[10000]);
  EXPECT_TRUE(test::same(sorted(recast<std::uint32_t>(items)), expected));

  items = recast<float>(hard_floats());
  impel::sort(test::policy(), items.begin(), items.begin() + 30000);
  impel::sort(test::policy(), items.begin() + 30000, items.end());
  impel::inplace_merge(test::policy(), items.begin(), items.begin() + 30000, items.end());
  EXPECT_TRUE(test::same(recast<std::uint32_t>(items), expected));
}

TEST(FastMath, AProgramsOwnComparisonLosesNoElement) {
  const words expected = sorted(hard_floats());
  const auto less = [](float a, float b) { return a < b; };
  for (const int threads : {1, 3}) {
    const auto policy = impel::omp::par.with_threads(threads);
    auto items = recast<float>(hard_floats());
    const auto middle = items.begin() + 30000;
    impel::nth_element(policy, items.begin(), middle, items.end(), less);
    EXPECT_TRUE(test::same(sorted(recast<std::uint32_t>(items)), expected));
    impel::partial_sort(policy, items.begin(), middle, items.end(), less);
    EXPECT_TRUE(test::same(sorted(recast<std::uint32_t>(items)), expected));
    impel::inplace_merge(policy, items.begin(), middle, items.end(), less);
    EXPECT_TRUE(test::same(sorted(recast<std::uint32_t>(items)), expected));
  }
}

}  // namespace fast_math_test
