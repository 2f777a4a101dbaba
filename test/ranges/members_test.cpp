// Functors get a tuple's members when they cannot take the tuple, and folds can keep several sums.
#include <impel/ranges.h>

#include <limits>

#include "support/support.h"

namespace members_test {

using impel::make_tuple;
using impel::zip;

struct add_to {
  IMPEL_HOST_DEVICE void operator()(int& sum, int item) const { sum += item; }
};

struct digits {
  IMPEL_HOST_DEVICE int operator()(int a, int b, int c) const { return 100 * a + 10 * b + c; }
};

struct by_second {
  IMPEL_HOST_DEVICE bool operator()(int /*a*/, int b, int /*c*/, int d) const { return b < d; }
};

struct argument_count {
  template <class... Args>
  IMPEL_HOST_DEVICE int operator()(const Args&... /*args*/) const {
    return sizeof...(Args);
  }
};

TEST(Members, ReachAFunctorThatWantsThem) {
  auto a = test::to_device({3, 1, 7});
  const auto b = test::to_device({4, 5, 2});
  test::vector<int> out(3);
  EXPECT_EQ(impel::count_if(test::policy(), zip(a, b), impel::not_fn(impel::less<>{})), 1);
  impel::transform(test::policy(), zip(a, zip(b, a)), out, digits{});
  EXPECT_TRUE(test::same(out, {343, 151, 727}));
  impel::transform(test::policy(), zip(b, b), a, out, digits{});
  EXPECT_TRUE(test::same(out, {443, 551, 227}));
  const auto rows = zip(a, b);
  EXPECT_EQ(impel::max_element(test::policy(), rows, by_second{}) - rows.begin(), 1);
  impel::for_each(test::policy(), rows.begin(), rows.end(), add_to{});
  EXPECT_TRUE(test::same(a, {7, 6, 9}));
  EXPECT_EQ(impel::make_transform_iterator(rows.begin(), impel::minus<>{})[2], 7);
}

TEST(Members, ReachTheFunctorOfAnOutput) {
  const auto a = test::to_device({3, 1, 7});
  test::vector<int> out(3);
  impel::copy(test::policy(), zip(a, a),
              impel::make_transform_output_iterator(out.begin(), impel::multiplies<>{}));
  EXPECT_TRUE(test::same(out, {9, 1, 49}));
}

TEST(Members, AFunctorThatTakesTheTupleStillGetsIt) {
  const auto a = test::to_device({3, 1, 7});
  EXPECT_EQ(
      impel::transform_reduce(test::policy(), zip(a, a), argument_count{}, 0, impel::plus<>{}), 3);
}

TEST(Memberwise, TuplesAddUpByMember) {
  const auto keys = test::to_device({1, 1, 2, 2, 2});
  const auto items = test::to_device({0.5F, 1.0F, 2.0F, 4.0F, 8.0F});
  const auto ones = test::to_device({1, 1, 1, 1, 1});
  EXPECT_EQ(impel::reduce(test::policy(), zip(items, ones)), make_tuple(15.5F, 5));
  test::vector<float> sums(5);
  test::vector<int> counts(5);
  impel::reduce_by_key(test::policy(), keys, zip(items, ones), impel::discard_iterator<>(),
                       zip(sums, counts));
  EXPECT_TRUE(test::same(sums, {1.5F, 14.0F, 0.0F, 0.0F, 0.0F}));
  EXPECT_TRUE(test::same(counts, {2, 3, 0, 0, 0}));
}

TEST(Memberwise, EachMemberHasItsOperatorAndExtremesPassOverNaNs) {
  const auto items = test::to_device({4.0F, std::numeric_limits<float>::quiet_NaN(), 9.0F, 2.0F});
  const auto extremes = impel::memberwise(impel::minimum<>{}, impel::maximum<>{});
  EXPECT_EQ(impel::reduce(test::policy(), zip(items, items), make_tuple(5.0F, 5.0), extremes),
            make_tuple(2.0F, 9.0));
  test::vector<float> least(4);
  test::vector<float> most(4);
  impel::inclusive_scan(test::policy(), zip(items, items), zip(least, most), extremes);
  EXPECT_TRUE(test::same(least, {4.0F, 4.0F, 4.0F, 2.0F}));
  EXPECT_TRUE(test::same(most, {4.0F, 4.0F, 9.0F, 9.0F}));
}

}  // namespace members_test
