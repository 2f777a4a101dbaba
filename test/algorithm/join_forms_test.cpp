// build: costly
#include <impel/for_each.h>
#include <impel/iterator.h>
#include <impel/ranges.h>
#include <impel/workspace.h>

#include <cmath>

#include "join_checks.h"
#include "support/misuse.h"

namespace join_forms_test {
using namespace join_checks;

TEST(JoinForms, TakesWideKeys) {
  for (const std::uint64_t step : {std::uint64_t{3}, std::uint64_t{1} << 32, far_apart}) {
    check_joins(spaced_keys<std::int64_t>(500, 600, step, 1),
                spaced_keys<std::int64_t>(2500, 900, step, 2));
  }
}

TEST(JoinForms, AllNansAreOneKeyAndSoAreBothZeros) {
  const auto a = test::to_device<float>({NAN, 0.0F, 1});
  const auto b = test::to_device<float>({-0.0F, -NAN, NAN, 2});
  EXPECT_EQ(impel::join_count(a.begin(), a.end(), b.begin(), b.end()), 3);
}

TEST(JoinForms, ComparesIntegersOfTwoTypesByValue) {
  const auto a = test::to_device<std::int64_t>({-1, 7, 9});
  const auto b = test::to_device<std::uint64_t>({UINT64_MAX, 7, 7});
  EXPECT_EQ(impel::join_count(a.begin(), a.end(), b.begin(), b.end()), 2);
}

TEST(JoinForms, TakesZippedColumns) {
  const auto high = test::to_device<std::int64_t>({1, 2, 1, 2, 1});
  const auto low = test::to_device<int>({1, 1, 2, 1, 3});
  const auto keys = impel::make_zip_iterator(high.begin(), low.begin());
  EXPECT_EQ(impel::join_count(keys, keys + 5, keys + 1, keys + 4), 5);
}

struct record {
  int id;
  int ignored;
};

struct weak_hash {
  IMPEL_HOST_DEVICE int operator()(const record& one) const { return one.id % 5; }
};

/// A negative id equals nothing, as a database's null does.
struct same_id {
  IMPEL_HOST_DEVICE bool operator()(const record& a, const record& b) const {
    return a.id == b.id && a.id >= 0;
  }
};

TEST(JoinForms, TakesAnyKeyWithAHashAndAnEquality) {
  int rows = 0;
  const auto records = [&](std::size_t n, int choices) {
    std::vector<record> made;
    for (const int id : test::random_values<int>(n, -3, choices, n)) made.push_back({id, ++rows});
    return made;
  };
  const auto id_of = [](const record& one) { return one.id >= 0 ? one.id : -one.ignored; };
  const auto few = records(150, 60);
  check_both_ways(few, records(900, 90), id_of, weak_hash{}, same_id{});
}

/// Joins one range's first two keys with its last three, as a kernel's thread does.
struct join_in_one_thread {
  const int* keys;
  int* out;

  IMPEL_HOST_DEVICE void operator()(int /*thread*/) const {
    out[0] = static_cast<int>(impel::join_count(impel::seq, keys, keys + 2, keys + 2, keys + 5));
    impel::join(impel::seq, keys, keys + 2, keys + 2, keys + 5, out + 1, out + 3);
    impel::anti_join(impel::seq, keys, keys + 2, keys + 2, keys + 5, out + 5);
  }
};

TEST(JoinForms, RunsInsideAKernel) {
  const auto keys = test::to_device({1000, 7, 7, -1000, 7});
  test::vector<int> out(7, -1);
  impel::for_each_n(test::policy(), impel::counting_iterator<int>(0), 1,
                    join_in_one_thread{keys.data().get(), out.data().get()});
  EXPECT_TRUE(test::same(out, {2, 1, 1, 0, 2, 0, -1}));
}

TEST(JoinForms, TheGenericFormJoinsInBatches) {
  namespace detail = impel::detail;
  auto policy = impel::seq;
  auto context = detail::context_of(policy);
  const auto rule = detail::key_rule_for<int>(policy, impel::hash<int>{}, impel::key_equal<int>{});
  for (const std::uint64_t step : {std::uint64_t{1}, far_apart}) {
    const auto left = spaced_keys<int>(1500, 900, step, 1);
    auto right = spaced_keys<int>(2500, 1200, step, 2);
    std::sort(right.begin(), right.end());
    const row_pairs expected = expected_pairs(left, right, itself{});
    std::vector<int> lefts(expected.size());
    std::vector<int> rights(expected.size());
    std::int64_t count = 0;
    detail::generic_prober<decltype(context)> prober(context, 2500);
    // The first batch gets a sorted table, and the second a hashed one.
    detail::join_by_tables(context, prober, left.data(), 1500, right.data(), 2500, rule,
                           detail::pair_writer<int*, int*>{lefts.data(), rights.data(), false},
                           detail::construct_sink<std::int64_t>{&count}, {1000, 1000});
    ASSERT_EQ(count, static_cast<std::int64_t>(expected.size()));
    EXPECT_TRUE(test::same(sorted(first_pairs(lefts, rights, expected.size())), expected));
  }
}

TEST(JoinForms, CountsPast32Bits) {
  const test::vector<int> keys(66000, 4);
  EXPECT_EQ(impel::join_count(test::policy(), keys, keys), std::int64_t{66000} * 66000);
}

TEST(JoinForms, RangeFormsCheckTheirRoom) {
  const auto a = test::to_device({1, 2, 2, 3});
  const auto b = test::to_device({2, 2, 3, 4, 4});
  test::vector<int> left(5);
  test::vector<int> right(5);
  EXPECT_TRUE(impel::join(test::policy(), a, b, left, right).second == right.end());
  right.resize(4);
  EXPECT_TRUE(test::refuses([&] { impel::join(test::policy(), a, b, left, right); },
                            {"impel::join:", "argument 4", "room for 4", "writes 5"}));
  right.resize(2);
  EXPECT_TRUE(test::refuses([&] { impel::semi_join(test::policy(), a, b, right); },
                            {"impel::semi_join:", "room for 2", "writes 3"}));
  EXPECT_TRUE(impel::anti_join(test::policy(), a, b, right) == right.begin() + 1);
}

TEST(JoinForms, RefusesPositionsThatAreTooNarrow) {
  const test::vector<int> keys(257);
  test::vector<unsigned char> rows(257);
  EXPECT_TRUE(test::refuses(
      [&] {
        impel::semi_join(keys.begin(), keys.end(), keys.begin(), keys.begin() + 1, rows.begin());
      },
      {"impel::semi_join:", "wider integer"}));
}

TEST(JoinForms, RunsInTheWorkspaceThatItAsksFor) {
  const auto left = spaced_keys<int>(300, 400, far_apart, 1);
  const auto right = spaced_keys<int>(2000, 400, far_apart, 2);
  const row_pairs pairs = expected_pairs(left, right, itself{});
  const auto a = test::to_device(left);
  const auto b = test::to_device(right);
  pair_outputs out(pairs.size());
  test::vector<int> rows(left.size(), -1);
  const auto job = [&](auto policy) {
    impel::join(policy, a.begin(), a.end(), b.begin(), b.end(), out.left.begin(),
                out.right.begin());
    impel::semi_join(policy, a.begin(), a.end(), b.begin(), b.end(), rows.begin());
  };
  impel::workspace space(impel::device, impel::workspace_size(impel::device, job));
  EXPECT_EQ(rows[0], -1);
  job(impel::device(space));
  EXPECT_TRUE(test::same(out.sorted(), pairs));
  EXPECT_EQ(rows[0], pairs[0].first);
}

}  // namespace join_forms_test
