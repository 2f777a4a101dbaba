// NaNs have one place in every order, and hide no number from a search for an extreme.
// build: sample
#include <impel/impel.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "support/support.h"

namespace nan_test {

constexpr float nan = std::numeric_limits<float>::quiet_NaN();

/// A third of them are NaNs, but not the first.
template <class T>
std::vector<T> with_nans(std::size_t n, std::uint64_t seed) {
  auto items = test::random_values<T>(n, -9000, 9000, seed);
  test::random_bits bits(seed + 1);
  for (std::size_t i = 1; i < n; ++i) {
    if (bits.below(3) == 0) items[i] = static_cast<T>(nan);
  }
  return items;
}

/// With a number in place of each NaN, so that they compare equal.
template <class T>
std::vector<T> marked(std::vector<T> items) {
  for (T& item : items) item = std::isnan(item) ? T{99999} : item;
  return items;
}

struct own_less {
  IMPEL_HOST_DEVICE bool operator()(float a, float b) const { return a < b; }
};

template <class Less>
void expect_extremes_of_one_loop(const std::vector<float>& host, Less less) {
  const auto items = test::to_device(host);
  const auto first = items.begin();
  const auto least = std::min_element(host.begin(), host.end()) - host.begin();
  const auto greatest = std::max_element(host.begin(), host.end()) - host.begin();
  EXPECT_EQ(impel::min_element(test::policy(), first, items.end(), less) - first, least);
  EXPECT_EQ(impel::max_element(test::policy(), first, items.end(), less) - first, greatest);
  const auto both = impel::minmax_element(test::policy(), first, items.end(), less);
  EXPECT_EQ(both.first - first, least);
  EXPECT_EQ(both.second - first, greatest);
}

TEST(Nans, AreNoExtremeUnlessTheyComeFirst) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    auto host = with_nans<float>(seed * 1500, seed);
    if (seed == 6) host[0] = nan;
    expect_extremes_of_one_loop(host, impel::less<float>{});
    expect_extremes_of_one_loop(host, own_less{});
  }
}

TEST(Nans, HideNoNumberFromAFoldByMinimumOrMaximum) {
  const auto host = with_nans<float>(9000, 7);
  std::vector<float> running = host;
  for (std::size_t i = 1; i < host.size(); ++i) running[i] = std::fmin(running[i - 1], host[i]);
  auto items = test::to_device(host);
  EXPECT_EQ(impel::reduce(test::policy(), items.begin(), items.end(), nan, impel::maximum<>{}),
            *std::max_element(host.begin(), host.end()));
  impel::inclusive_scan(test::policy(), items.begin(), items.end(), items.begin(),
                        impel::minimum<float>{});
  EXPECT_TRUE(test::same(items, running));
}

TEST(Nans, StandLastInSearchesAndSetOperations) {
  const auto sorted = test::to_device({1.0F, 2.0F, 2.0F, nan, nan, nan, nan, nan});
  const auto sought = test::to_device({2.0F, 5.0F, nan});
  const auto first = sorted.begin();
  EXPECT_EQ(impel::upper_bound(test::policy(), first, sorted.end(), 1.5) - first, 1);
  EXPECT_FALSE(impel::binary_search(test::policy(), first, sorted.end(), 5.0F));
  test::vector<int> places(3);
  impel::lower_bound(test::policy(), first, sorted.end(), sought.begin(), sought.end(),
                     places.begin());
  EXPECT_TRUE(test::same(places, {1, 3, 3}));
  test::vector<float> out(11);
  const auto end = impel::set_intersection(test::policy(), sought.begin(), sought.end(), first,
                                           sorted.end(), out.begin());
  EXPECT_TRUE(test::same(marked(test::to_host(out.begin(), end)), {2, 99999}));
}

#if !IMPEL_GPU_KERNELS
TEST(Nans, StandLastAmongLongDoubles) {
  const auto host = with_nans<long double>(30000, 3);
  auto expected = marked(host);
  std::sort(expected.begin(), expected.end());

  auto items = test::to_device(host);
  const auto middle = items.begin() + 10000;
  impel::sort(test::policy(), items.begin(), middle);
  impel::sort(test::policy(), middle, items.end());
  impel::inplace_merge(test::policy(), items.begin(), middle, items.end());
  EXPECT_TRUE(test::same(marked(test::to_host(items)), expected));

  items = test::to_device(host);
  test::vector<long double> least(9);
  impel::top_k(test::policy(), items.begin(), items.end(), 9, least.begin(), impel::less<>{});
  EXPECT_TRUE(test::same(least, {expected.begin(), expected.begin() + 9}));
  impel::nth_element(test::policy(), items.begin(), items.begin() + 15000, items.end());
  EXPECT_EQ(test::to_host(items)[15000], expected[15000]);
}
#endif

}  // namespace nan_test
