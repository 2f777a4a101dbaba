// Small inputs with known answers: hard values and mixed types.
// build: sample
#include <impel/impel.h>

#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>
#include <vector>

#include "support/support.h"

namespace values_test {

using test::same;
using test::to_device;

struct matrix {
  unsigned a, b, c, d;

  IMPEL_HOST_DEVICE matrix operator*(const matrix& m) const {
    return {a * m.a + b * m.c, a * m.b + b * m.d, c * m.a + d * m.c, c * m.b + d * m.d};
  }
  bool operator==(const matrix& m) const { return a == m.a && b == m.b && c == m.c && d == m.d; }
};

TEST(HardValues, ASequenceMaySpanMoreThanItsTypeHolds) {
  test::vector<std::int64_t> out(4);
  impel::sequence(test::policy(), out.begin(), out.end(), -2'000'000'000, 1'300'000'000);
  EXPECT_TRUE(same(out, {-2'000'000'000, -700'000'000, 600'000'000, 1'900'000'000}));
}

TEST(HardValues, ReversingAZipLosesNothing) {
  auto left = to_device({1, 2, 3, 4});
  auto right = to_device({5, 6, 7, 8});
  const auto rows = impel::make_zip_iterator(left.begin(), right.begin());
  impel::reverse(test::policy(), rows, rows + 4);
  EXPECT_TRUE(same(left, {4, 3, 2, 1}));
  EXPECT_TRUE(same(right, {8, 7, 6, 5}));
}

TEST(HardValues, ZerosOfBothSignsAreEqualKeysAndKeepTheirSigns) {
  auto keys = to_device({0.0F, -0.0F, 0.0F});
  auto values = to_device({0, 1, 2});
  impel::stable_sort_by_key(test::policy(), keys.begin(), keys.end(), values.begin());
  EXPECT_TRUE(same(values, {0, 1, 2}));
  const auto zeros = test::to_host(keys);
  EXPECT_TRUE(!std::signbit(zeros[0]) && std::signbit(zeros[1]) && !std::signbit(zeros[2]));
}

TEST(HardValues, NansSortAsTheLargestKeys) {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  auto rising = to_device({3.0F, nan, 1.0F, -nan, 0.0F});
  auto falling = rising;
  impel::sort(test::policy(), rising.begin(), rising.end());
  impel::sort(test::policy(), falling.begin(), falling.end(), impel::greater<float>());
  const auto up = test::to_host(rising);
  const auto down = test::to_host(falling);
  EXPECT_TRUE(up[0] == 0 && up[1] == 1 && up[2] == 3 && std::isnan(up[3]) && std::isnan(up[4]));
  EXPECT_TRUE(std::isnan(down[0]) && std::isnan(down[1]) && down[2] == 3 && down[3] == 1 &&
              down[4] == 0);
  EXPECT_NE(std::signbit(up[3]), std::signbit(up[4]));
}

TEST(HardValues, NegativeIntegersSortFirst) {
  auto items = to_device({3, -1, 2, -5, 0, 7});
  impel::sort(test::policy(), items.begin(), items.end());
  EXPECT_TRUE(same(items, {-5, -1, 0, 2, 3, 7}));
}

TEST(HardValues, MinmaxElementFindsTheFirstOfEach) {
  auto items = to_device({1, 9, 1, 9});
  const auto found = impel::minmax_element(test::policy(), items.begin(), items.end());
  EXPECT_EQ(found.first - items.begin(), 0);
  EXPECT_EQ(found.second - items.begin(), 1);
}

TEST(HardValues, AnExclusiveProductStartsFromItsInit) {
  auto items = to_device({3, 4, 5});
  const auto end = impel::exclusive_scan(test::policy(), items.begin(), items.end(), items.begin(),
                                         2, impel::multiplies<int>());
  EXPECT_TRUE(end == items.end());
  EXPECT_TRUE(same(items, {2, 6, 24}));
}

TEST(HardValues, ReduceByKeyNeverReadsItsOutput) {
  auto keys = to_device({0, 0});
  auto values = to_device({1, 2});
  test::vector<int> sum(1);
  impel::reduce_by_key(test::policy(), keys.begin(), keys.end(), values.begin(),
                       impel::make_discard_iterator(),
                       impel::make_transform_output_iterator(sum.begin(), impel::negate<int>()));
  EXPECT_TRUE(same(sum, {-3}));
}

TEST(HardValues, AStoredPlaceholderExpressionWorksLater) {
  using impel::placeholders::_1, impel::placeholders::_2;
  const auto squares = _1 * _1 + _2 * _2;
  auto items = to_device({2, 3});
  impel::transform(test::policy(), items.begin(), items.begin() + 1, items.begin() + 1,
                   items.begin(), squares);
  EXPECT_TRUE(same(items, {13, 3}));
}

TEST(HardValues, MatrixProductsGoLeftToRight) {
  std::vector<matrix> items;
  for (const int x : test::random_values<int>(5000, 1, 9)) {
    items.push_back({static_cast<unsigned>(x), 1, 1, 0});  // Invertible, so no product is zero.
  }
  std::vector<matrix> expected = items;
  std::partial_sum(items.begin(), items.end(), expected.begin(), impel::multiplies<matrix>());

  const auto in = to_device(items);
  auto out = in;
  impel::inclusive_scan(test::policy(), in.begin(), in.end(), out.begin(),
                        impel::multiplies<matrix>());
  EXPECT_TRUE(same(out, expected));

  const auto key = impel::make_constant_iterator(0);
  impel::reduce_by_key(test::policy(), key, key + 5000, in.begin(), impel::make_discard_iterator(),
                       out.begin(), impel::equal_to<int>(), impel::multiplies<matrix>());
  EXPECT_TRUE(test::to_host(out).front() == expected.back());
}

TEST(MixedTypes, TheInitsTypeAccumulates) {
  const auto bytes = to_device(std::vector<std::uint8_t>(3, 200));
  test::vector<int> sums(3);
  EXPECT_EQ(impel::reduce(test::policy(), bytes.begin(), bytes.end(), 0.5), 600.5);
  impel::exclusive_scan(test::policy(), bytes.begin(), bytes.end(), sums.begin(), 0);
  EXPECT_TRUE(same(sums, {0, 200, 400}));
}

TEST(MixedTypes, WithoutAnInitTheInputsTypeAccumulates) {
  const auto halves = to_device({1.5F, 2.5F, 3.5F});
  test::vector<int> sums(3);
  impel::inclusive_scan(test::policy(), halves.begin(), halves.end(), sums.begin());
  EXPECT_TRUE(same(sums, {1, 4, 7}));
}

TEST(MixedTypes, AValueIsComparedInItsOwnType) {
  const auto items = to_device({1, 2, 3});
  EXPECT_EQ(impel::count(test::policy(), items.begin(), items.end(), 2.5), 0);
  EXPECT_EQ(impel::lower_bound(test::policy(), items.begin(), items.end(), 2.5) - items.begin(), 2);
}

TEST(MixedTypes, MergingRangesOfTwoTypesRoundsNeither) {
  const auto whole = to_device({1, 2, 3});
  const auto halves = to_device({0.5, 2.5});
  test::vector<double> out(5);
  impel::merge(test::policy(), whole.begin(), whole.end(), halves.begin(), halves.end(),
               out.begin(), impel::less<double>());
  EXPECT_TRUE(same(out, {0.5, 1, 2, 2.5, 3}));
}

struct widened {
  IMPEL_HOST_DEVICE const long& operator()(const long& x) const { return x; }
};

TEST(MixedTypes, AFunctorMayReturnAReferenceToItsConvertedArgument) {
  auto items = test::to_device({4, 5, 6});
  test::vector<long> wide(3);
  impel::transform(test::policy(), items.begin(), items.end(), wide.begin(), widened{});
  EXPECT_TRUE(test::same(wide, {4, 5, 6}));
}

}  // namespace values_test
