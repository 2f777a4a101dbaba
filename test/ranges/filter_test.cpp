// Filters fuse into the calls that take them, and later steps see only what they keep.
// build: costly
#include <impel/any_vector.h>
#include <impel/host_vector.h>
#include <impel/ranges.h>
#include <impel/workspace.h>

#include <map>
#include <numeric>
#include <string>

#include "support/misuse.h"
#include "support/support.h"

namespace filter_test {

using impel::filter;
using impel::make_tuple;
using impel::take;
using impel::transform;
using impel::zip;
using test::is_odd;

struct is_positive {
  IMPEL_HOST_DEVICE bool operator()(int x) const { return x > 0; }
};

/// Ends the program if a filter lets a zero through.
struct sixty_over {
  IMPEL_HOST_DEVICE int operator()(int x) const {
    if (x == 0) impel::detail::trap();
    return 60 / x;
  }
};

struct own_maximum {
  IMPEL_HOST_DEVICE int operator()(int a, int b) const { return a < b ? b : a; }
};

struct doubler {
  IMPEL_HOST_DEVICE void operator()(int& x) const { x *= 2; }
};

struct second_is_positive {
  IMPEL_HOST_DEVICE bool operator()(int /*key*/, int x) const { return x > 0; }
};

struct to_key_and_share {
  IMPEL_HOST_DEVICE impel::tuple<int, int> operator()(int key, int x) const {
    return {key % 2, sixty_over{}(x)};
  }
};

test::vector<int> mixed() { return test::to_device({3, 0, -4, 12, 0, 5, -1, 20}); }

TEST(Filter, IsReducedByAnyOperator) {
  const auto items = mixed();
  const auto shares = items | filter(is_positive{}) | transform(sixty_over{});
  EXPECT_EQ(impel::reduce(test::policy(), shares), 20 + 5 + 12 + 3);
  EXPECT_EQ(impel::reduce(test::policy(), shares, 99, impel::minimum<>{}), 3);
  EXPECT_EQ(impel::reduce(test::policy(), shares, 7, own_maximum{}), 20);
  EXPECT_EQ(impel::reduce(test::policy(), shares, 77, own_maximum{}), 77);
  EXPECT_EQ(impel::transform_reduce(test::policy(), filter(items, is_positive{}), sixty_over{}, 2L,
                                    impel::multiplies<>{}),
            7200);
  EXPECT_EQ(impel::sum(test::policy(), shares | transform(impel::negate<double>{})), -40.0);
  const auto zeros = test::to_device({0, 0});
  EXPECT_EQ(impel::reduce(test::policy(), zeros | filter(is_positive{}) | transform(sixty_over{}),
                          -7, own_maximum{}),
            -7);
}

TEST(Filter, GivesASumAndACountInOnePass) {
  const auto items = mixed();
  EXPECT_EQ(
      impel::reduce(test::policy(), zip(impel::repeat(1), items) | filter(second_is_positive{})),
      make_tuple(4, 40));
}

TEST(Filter, IsCountedAndTested) {
  const auto items = mixed();
  const auto shares = items | filter(is_positive{}) | transform(sixty_over{});
  EXPECT_EQ(impel::count(test::policy(), shares), 4);
  EXPECT_EQ(impel::count(test::policy(), shares, 12), 1);
  EXPECT_EQ(impel::count_if(test::policy(), shares, is_odd{}), 2);
  EXPECT_TRUE(impel::all_of(test::policy(), shares, is_positive{}));
  EXPECT_FALSE(impel::all_of(test::policy(), shares, is_odd{}));
}

TEST(Filter, IsCopiedInOrderIfThereIsRoom) {
  const auto items = mixed();
  const auto shares = items | filter(is_positive{}) | transform(sixty_over{});
  test::vector<int> out(4);
  EXPECT_EQ(impel::copy(test::policy(), shares, out), out.end());
  EXPECT_TRUE(test::same(out, {20, 5, 12, 3}));
  EXPECT_EQ(impel::copy(test::policy(), shares | filter(is_odd{}), out) - out.begin(), 2);
  EXPECT_TRUE(test::same(out, {5, 3, 12, 3}));
  EXPECT_TRUE(test::refuses([&] { impel::copy(test::policy(), shares, out | take(3)); },
                            {"impel::copy:", "room for 3", "writes 4"}));
  std::vector<int> on_host(4);
  EXPECT_EQ(impel::copy(test::policy(), shares, on_host), on_host.end());
  EXPECT_EQ(on_host, (std::vector<int>{20, 5, 12, 3}));
  impel::transform(test::policy(), items | filter(is_odd{}), on_host.data(), sixty_over{});
  EXPECT_EQ(on_host, (std::vector<int>{20, 12, -60, 3}));
}

TEST(Filter, LetsForEachChangeWhatItKeeps) {
  auto items = mixed();
  impel::for_each(test::policy(), items | filter(is_odd{}), doubler{});
  EXPECT_TRUE(test::same(items, {6, 0, -4, 12, 0, 10, -2, 20}));
  impel::for_each(test::policy(), items | filter(is_positive{}) | take(2), doubler{});
  EXPECT_TRUE(test::same(items, {12, 0, -4, 24, 0, 10, -2, 20}));
}

TEST(Filter, DropsRowsFromGroups) {
  const auto items = mixed();
  const auto keys = test::to_device({1, 2, 3, 4, 5, 7, 8, 2});
  test::vector<int> groups(8);
  test::vector<int> sums(8);
  const auto found = [&](auto ends) {
    std::map<int, int> rows;
    for (std::size_t k = 0; k < static_cast<std::size_t>(ends.first - groups.begin()); ++k)
      rows[groups[k]] = sums[k];
    return rows;
  };
  using table = std::map<int, int>;
  const auto rows = zip(keys, items) | filter(second_is_positive{}) | transform(to_key_and_share{});
  EXPECT_EQ(found(impel::group_reduce(test::policy(), rows, groups, sums)),
            (table{{0, 8}, {1, 32}}));
  EXPECT_EQ(found(impel::group_reduce(test::policy(), keys | filter(is_odd{}),
                                      items | filter(is_positive{}), groups, sums)),
            (table{{1, 3}, {7, 5}}));
  EXPECT_EQ(found(impel::group_reduce(test::policy(), zip(keys, items), groups, sums)).at(2), 20);
}

TEST(Filter, KeepsLaterStepsFromWhatItDropsInALongRange) {
  const auto on_host = test::random_values<int>(test::is_card ? 3'000'001 : 70'001, -3, 3);
  std::vector<int> expected;
  for (const int item : on_host) {
    if (item > 0) expected.push_back(60 / item);
  }
  const auto items = test::to_device(on_host);
  const auto shares = items | filter(is_positive{}) | transform(sixty_over{});
  EXPECT_TRUE(test::same(test::vector<int>(shares), expected));
  const int total = std::accumulate(expected.begin(), expected.end(), 0);
  EXPECT_EQ(impel::reduce(test::policy(), shares), total);
  EXPECT_EQ(impel::reduce(test::policy(), shares, 7, own_maximum{}), 60);
  test::vector<int> groups(2);
  test::vector<int> sums(2);
  impel::group_reduce(
      test::policy(),
      zip(items, items) | filter(second_is_positive{}) | transform(to_key_and_share{}),
      groups.begin(), sums.begin());
  EXPECT_EQ(sums[0] + sums[1], total);
}

TEST(Filter, GoesBeforeTakeAndEnumerate) {
  const auto items = mixed();
  const auto positive = items | filter(is_positive{});
  EXPECT_EQ(impel::reduce(test::policy(), positive | take(3)), 20);
  EXPECT_EQ(impel::count(test::policy(), items | (filter(is_positive{}) | take(9))), 4);
  const auto weighted = positive | impel::enumerate | transform(impel::multiplies<long>{});
  EXPECT_EQ(impel::reduce(test::policy(), weighted), 12 + 10 + 60);
  EXPECT_EQ(impel::reduce(test::policy(), weighted | filter(impel::identity<long>{}) | take(2)),
            22);
}

struct is_rare {
  IMPEL_HOST_DEVICE bool operator()(std::int64_t x) const { return x % 30'000 == 1; }
};

TEST(Filter, StopsLookingOnceItHasTakenEnough) {
  const auto found = impel::iota(std::int64_t{1} << 50) | filter(is_rare{}) | take(4);
  EXPECT_EQ(impel::reduce(test::policy(), found), 180'004);
}

TEST(Filter, MakesAVectorOnEitherSide) {
  auto items = mixed();
  const auto shares = items | filter(is_positive{}) | transform(sixty_over{});
  const impel::host_vector<int> on_host = shares;
  EXPECT_EQ(on_host, (std::vector<int>{20, 5, 12, 3}));
  const test::vector<int> from_host(on_host | filter(is_odd{}));
  EXPECT_TRUE(test::same(from_host, {5, 3}));
  items = shares;
  EXPECT_TRUE(test::same(items, {20, 5, 12, 3}));
  items = items | filter(is_odd{}) | take(1);
  EXPECT_TRUE(test::same(items, {5}));
}

TEST(Filter, WorksUnderAPolicyChosenAtRunTime) {
  const impel::any_policy policy;
  const impel::any_vector<int> numbers(policy, impel::iota(10));
  const impel::any_vector<int> odd(policy, numbers | filter(is_odd{}));
  EXPECT_EQ(odd.size(), 5U);
  EXPECT_EQ(impel::reduce(policy, odd | filter(is_odd{}) | take(3)), 9);
}

TEST(Filter, ListsItsPositionsInAWorkspace) {
  const auto odd = impel::iota(3000) | filter(is_odd{}) | take(1000);
  const auto job = [&](const auto& policy) { return impel::reduce(policy, odd); };
  impel::workspace space(impel::device, impel::workspace_size(impel::device, job));
  EXPECT_EQ(job(impel::device(space)), 1'000'000);
}

TEST(Filter, TakesStringsAndLoopsOnTheHost) {
  const std::vector<std::string> words{"a", "", "bc", ""};
  const auto full = words | filter([](const std::string& word) { return !word.empty(); });
  EXPECT_EQ(impel::reduce(impel::host, full, std::string(">")), ">abc");
  std::vector<std::string> kept = full;
  impel::copy(impel::host, full | transform([](const std::string& word) { return word + word; }),
              std::back_inserter(kept));
  EXPECT_EQ(kept, (std::vector<std::string>{"a", "bc", "aa", "bcbc"}));
  std::string seen;
  for (const auto [rank, word] : full | impel::enumerate) seen += std::to_string(rank) + word;
  EXPECT_EQ(seen, "0a1bc");
}

}  // namespace filter_test
