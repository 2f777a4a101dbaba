// build: costly
#include <impel/iterator.h>
#include <impel/ranges.h>
#include <impel/workspace.h>

#include <cmath>
#include <forward_list>
#include <iterator>
#include <sstream>

#include "group_checks.h"

namespace group_forms_test {

using namespace group_checks;

constexpr auto par_det = impel::system::IMPEL_DEVICE_NAMESPACE::par_det;

TEST(Hash, EqualKeysHashAlike) {
  using key = impel::tuple<double, std::pair<char, const void*>>;
  const impel::hash<key> hash;
  const impel::key_equal<key> equal;
  const std::pair<char, const void*> rest{'a', &hash};
  EXPECT_TRUE(equal({0.0, rest}, {-0.0, rest}) && equal({NAN, rest}, {-NAN, rest}));
  EXPECT_EQ(hash({0.0, rest}), hash({-0.0, rest}));
  EXPECT_EQ(hash({NAN, rest}), hash({-NAN, rest}));
  EXPECT_FALSE(equal({0.0, rest}, {0.0, {'a', nullptr}}));
  using two = impel::pair<int, int>;
  EXPECT_NE(impel::hash<two>{}({1, 2}), impel::hash<two>{}({2, 1}));
}

TEST(GroupForms, AllNansAreOneKeyAndSoAreBothZeros) {
  const auto keys = test::to_device<float>({NAN, 0.0F, 1, -NAN, -0.0F, NAN});
  const auto check = [&](auto policy) {
    test::vector<float> found(3);
    ASSERT_TRUE(impel::distinct(policy, keys.begin(), keys.end(), found.begin()) == found.end());
    int kinds = 0;
    for (const float key : test::to_host(found)) kinds |= std::isnan(key) ? 1 : key == 0 ? 2 : 4;
    EXPECT_EQ(kinds, 7);
  };
  check(test::policy());
  check(par_det);
}

TEST(GroupForms, TakesZippedKeysAndFancyValuesAndOutputs) {
  const auto high = test::to_device<short>({1, -2, 1, -2, 1});
  const auto low = test::to_device<int>({7, 7, 8, 7, 7});
  const auto keys = impel::make_zip_iterator(high.begin(), low.begin());
  const auto check = [&](auto policy) {
    using key = impel::tuple<short, int>;
    test::vector<key> found(3);
    test::vector<int> sums(3);
    impel::group_reduce(policy, keys, keys + 5, impel::counting_iterator<int>(1), found.rbegin(),
                        sums.rbegin());
    const std::vector<std::pair<key, int>> expected{{{-2, 7}, 6}, {{1, 7}, 6}, {{1, 8}, 3}};
    EXPECT_TRUE(sorted_rows(test::to_host(found), test::to_host(sums)) == expected);
  };
  check(test::policy());
  check(par_det);
}

TEST(GroupForms, TheHostTakesIteratorsWithoutRandomAccess) {
  const std::forward_list<int> keys{2, 0, 2, 2};
  std::istringstream text("1 2 3 4 5 6 7 8");
  std::vector<int> found;
  std::vector<int> sums;
  impel::group_reduce(keys.begin(), keys.end(), std::istream_iterator<int>(text),
                      std::back_inserter(found), std::back_inserter(sums));
  EXPECT_TRUE(test::same(sorted_rows(found, sums), {{0, 2}, {2, 8}}));
  std::vector<int> places(3);
  impel::scatter_reduce(std::istream_iterator<int>(text), std::istream_iterator<int>(),
                        keys.begin(), places.begin());
  EXPECT_TRUE(test::same(places, {6, 0, 20}));
}

/// A negative key equals nothing, as a database's null does.
struct equal_unless_null {
  IMPEL_HOST_DEVICE bool operator()(int a, int b) const { return a == b && a >= 0; }
};

TEST(GroupForms, KeysThatShareAHashStayApartAndThoseThatEqualNothingStayAlone) {
  auto keys = test::random_values<int>(700, -1, 60);
  const auto in = test::to_device(keys);
  std::sort(keys.begin(), keys.end());
  keys.erase(std::unique(keys.begin(), keys.end(), equal_unless_null{}), keys.end());
  const auto check = [&](auto policy) {
    test::vector<int> out(keys.size());
    ASSERT_TRUE(impel::distinct(policy, in.begin(), in.end(), out.begin(), weak_hash<3>{},
                                equal_unless_null{}) == out.end());
    auto found = test::to_host(out);
    std::sort(found.begin(), found.end());
    EXPECT_TRUE(test::same(found, keys));
  };
  check(test::policy());
  check(par_det);
}

template <std::size_t Words>
struct tally {
  int counts[Words];

  IMPEL_HOST_DEVICE tally operator+(tally other) const {
    for (std::size_t i = 0; i < Words; ++i) other.counts[i] += counts[i];
    return other;
  }
  bool operator==(const tally& other) const {
    return std::equal(counts, counts + Words, other.counts);
  }
};

template <std::size_t Words>
void check_tallies() {
  const auto keys = skewed_keys(900, 8);
  std::vector<tally<Words>> values(keys.size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i].counts[i % Words] = int(i);
  check_groups(test::policy(), keys, values);
  check_scatter(test::policy(), values, keys, std::vector<tally<Words>>(256, values[1]));
}

TEST(GroupForms, FoldsValuesOfAnySize) {
  check_tallies<3>();
  check_tallies<40>();
}

TEST(GroupForms, AScatterKeepsSubnormalSums) {
  const float tiny = std::ldexp(1.0F, -140);
  check_scatter(test::policy(), std::vector<float>{tiny, 0, tiny}, std::vector<int>{1, 0, 1},
                std::vector<float>{tiny, tiny, -0.0F});
}

TEST(GroupForms, ParDetRepeatsTheOrderAndTheBits) {
  const auto keys = test::to_device(skewed_keys(20001, 10));
  const auto terms = test::to_device(test::random_values<float>(keys.size()));
  const auto run = [&] {
    test::vector<int> order(1024);
    test::vector<float> sums(2048);
    impel::group_reduce(par_det, keys, terms, order.begin(), sums.begin());
    impel::scatter_reduce(par_det, terms, keys, sums.begin() + 1024);
    return std::pair(test::to_host(order), test::to_host(sums));
  };
  const auto [order, sums] = run();
  const auto [order_again, sums_again] = run();
  EXPECT_TRUE(test::same(order_again, order));
  EXPECT_TRUE(test::same(sums_again, sums));
  const auto whole = test::random_values<float>(keys.size(), -9, 9);
  check_groups(par_det, test::to_host(keys), whole);
  check_scatter(par_det, whole, test::to_host(keys), std::vector<float>(1024, 1));
}

TEST(GroupForms, RunsInTheWorkspaceThatItAsksFor) {
  const auto keys = test::to_device(skewed_keys(5000, 12));
  test::vector<int> out(keys.size(), -1);
  const auto job = [&](auto policy) {
    impel::distinct(policy, keys.begin(), keys.end(), out.begin());
  };
  impel::workspace space(impel::device, impel::workspace_size(impel::device, job));
  EXPECT_EQ(out[0], -1);
  check_distinct(impel::device(space), test::to_host(keys));
  check_distinct(impel::device(space), skewed_keys(3000, 12));
}

}  // namespace group_forms_test
