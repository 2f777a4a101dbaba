// sort_by gives the order of std::stable_sort under the comparator that its key stands for.
// build: sample
#include <impel/async.h>
#include <impel/iterator.h>
#include <impel/ranges.h>
#include <impel/sort_by.h>
#include <impel/workspace.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include "support/support.h"

namespace sort_by_test {

template <int Padding>
struct row {
  std::int16_t cell;
  std::int8_t side;
  std::uint8_t flags;
  float depth;
  std::int64_t id;
  char padding[Padding];
};

template <>
struct row<0> {
  std::int16_t cell;
  std::int8_t side;
  std::uint8_t flags;
  float depth;
  std::int64_t id;
};

using hit = row<0>;
using heavy = row<64>;

template <class Row>
std::vector<Row> random_rows(std::size_t n) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  const float depths[] = {0.0F, -0.0F, 1.5F, -2.0F, infinity, -infinity, NAN, -NAN};
  test::random_bits bits(n);
  std::vector<Row> rows(n);
  for (std::size_t i = 0; i < n; ++i) {
    rows[i].cell = static_cast<std::int16_t>(200 * (static_cast<int>(bits.below(9)) - 4));
    rows[i].side = static_cast<std::int8_t>(static_cast<int>(bits.below(3)) - 1);
    rows[i].depth = depths[bits.below(8)];
    // Unique, and its upper half often ties.
    rows[i].id = (static_cast<std::int64_t>(bits.below(5)) - 2) * (std::int64_t{1} << 40) +
                 static_cast<std::int64_t>(i * 7919 % 100003);
  }
  return rows;
}

/// A double that orders as sort orders the float.
double rank_of(float depth) { return std::isnan(depth) ? 9 : std::clamp<double>(depth, -8, 8); }

template <class Row>
std::vector<std::int64_t> ids_of(const std::vector<Row>& rows) {
  std::vector<std::int64_t> ids;
  ids.reserve(rows.size());
  for (const Row& each : rows) ids.push_back(each.id);
  return ids;
}

template <class Row, class Oracle>
std::vector<std::int64_t> expected_ids(std::vector<Row> rows, Oracle oracle) {
  std::stable_sort(rows.begin(), rows.end(),
                   [&](const Row& a, const Row& b) { return oracle(a) < oracle(b); });
  return ids_of(rows);
}

template <class Row, class Projection, class Oracle>
void expect_order(Projection projection, Oracle oracle) {
  for (const std::size_t n : {0U, 1U, 2U, 33U, test::is_emulated ? 700U : 40001U}) {
    const auto rows = random_rows<Row>(n);
    auto sorted = test::to_device(rows);
    impel::sort_by(test::policy(), sorted.begin(), sorted.end(), projection);
    EXPECT_TRUE(test::same(ids_of(test::to_host(sorted)), expected_ids(rows, oracle)));
  }
}

struct by_side_then_falling_depth {
  template <class Row>
  IMPEL_HOST_DEVICE auto operator()(const Row& each) const {
    return impel::make_tuple(each.side, impel::descending(each.depth));
  }
};

const auto side_then_falling_depth = [](const auto& each) {
  return std::tuple(each.side, -rank_of(each.depth));
};

TEST(SortBy, TakesAPointerToAMember) {
  expect_order<hit>(&hit::id, [](const hit& each) { return each.id; });
}

TEST(SortBy, OrdersATupleStablyWithNansGreatestAndZerosEqual) {
  expect_order<hit>(by_side_then_falling_depth{}, side_then_falling_depth);
}

/// 120 bits, in which `id` lies across two words.
struct by_wide_key {
  template <class Row>
  IMPEL_HOST_DEVICE auto operator()(const Row& each) const {
    return impel::descending(impel::make_tuple(
        impel::make_pair(each.side, impel::descending(each.cell)), each.id, each.depth));
  }
};

const auto wide_key = [](const auto& each) { return std::tuple(-each.side, each.cell, -each.id); };

TEST(SortBy, TakesNestedKeysOfOverAWord) { expect_order<hit>(by_wide_key{}, wide_key); }

TEST(SortBy, MovesHeavyRowsByTheirPositions) {
  expect_order<heavy>(by_side_then_falling_depth{}, side_then_falling_depth);
  expect_order<heavy>(by_wide_key{}, wide_key);
}

struct reading {
  std::uint32_t sensor;
  std::int32_t value;
  std::int64_t id;
};

struct by_sensor_and_value {
  IMPEL_HOST_DEVICE auto operator()(const reading& each) const {
    return impel::make_tuple(each.sensor, each.value);
  }
};

// A GPU's tiles then have tags that are exact, that tie in short runs, in long runs of equal keys,
// in one long run that a sample misses, and nearly all. A CPU compares if the keys are few.
TEST(SortBy, OrdersKeysWhoseLeadingBitsTieInRunsOfAnyLength) {
  struct shape {
    std::size_t n;
    std::size_t sensors;
    std::size_t values;
    std::size_t of_first_sensor;
  };
  const std::size_t longest = test::is_emulated ? 9001 : 1U << 17U;
  const shape shapes[] = {{2900, 0, 9, 0},
                          {2900, 900, 1U << 30U, 0},
                          {2049, 9, 1, 0},
                          {1100, 1U << 30U, 99, 70},
                          {700, 3, 1U << 30U, 0},
                          {longest, 5, 3, 0},
                          {longest, longest / 3, 999, 0}};
  for (const shape& each : shapes) {
    test::random_bits bits(each.n);
    std::vector<reading> rows(each.n);
    for (std::size_t i = 0; i < each.n; ++i) {
      const std::size_t sensor = i < each.of_first_sensor ? 1 : bits.below(each.sensors + 1);
      rows[i * 31 % each.n] = {static_cast<std::uint32_t>(sensor * 0x9e3779b1U),
                               static_cast<std::int32_t>(bits.below(each.values)) - 4,
                               static_cast<std::int64_t>(i)};
    }
    auto sorted = test::to_device(rows);
    impel::sort_by(test::policy(), sorted.begin(), sorted.end(), by_sensor_and_value{});
    const auto key = [](const reading& r) { return std::tuple(r.sensor, r.value); };
    EXPECT_TRUE(test::same(ids_of(test::to_host(sorted)), expected_ids(rows, key))) << each.n;
  }
}

TEST(SortBy, KeepsEqualKeysInOrderInARangeThatRisesOrFalls) {
  for (const int direction : {1, -1}) {
    std::vector<reading> rows(1000);
    for (int i = 0; i < 1000; ++i) rows[static_cast<std::size_t>(i)] = {0, direction * i / 3, i};
    auto sorted = test::to_device(rows);
    impel::sort_by(test::policy(), sorted.begin(), sorted.end(), by_sensor_and_value{});
    const auto key = [](const reading& r) { return r.value; };
    EXPECT_TRUE(test::same(ids_of(test::to_host(sorted)), expected_ids(rows, key)));
  }
}

struct by_all_members {
  IMPEL_HOST_DEVICE auto operator()(const reading& each) const {
    return impel::make_tuple(each.sensor, each.value, impel::descending(each.id));
  }
};

// With few values, even the longest tags tie in long runs; with more, in short ones.
TEST(SortBy, OrdersKeysThatTieInTheirFirstSixtyFourBits) {
  for (const std::size_t values : {3U, 300U}) {
    test::random_bits bits(values);
    std::vector<reading> rows(1500);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      rows[i] = {static_cast<std::uint32_t>(bits.below(3) * 0x7fffffffU),
                 static_cast<std::int32_t>(bits.below(values) * 0x9e3779b1U),
                 static_cast<std::int64_t>(i)};
    }
    auto sorted = test::to_device(rows);
    impel::sort_by(test::policy(), sorted.begin(), sorted.end(), by_all_members{});
    const auto key = [](const reading& r) { return std::tuple(r.sensor, r.value, -r.id); };
    EXPECT_TRUE(test::same(ids_of(test::to_host(sorted)), expected_ids(rows, key)));
  }
}

struct by_tens {
  IMPEL_HOST_DEVICE int operator()(int item) const { return item / 10; }
};

TEST(SortBy, MovesShortRowsWithTheirKeys) {
  auto expected = test::random_values<int>(test::is_card ? 400000 : 9000, -999, 999);
  auto items = test::to_device(expected);
  impel::sort_by(test::policy(), items.begin(), items.end(), by_tens{});
  std::stable_sort(expected.begin(), expected.end(), [](int a, int b) { return a / 10 < b / 10; });
  EXPECT_TRUE(test::same(items, expected));
}

struct by_falling_second {
  IMPEL_HOST_DEVICE auto operator()(const impel::tuple<int, std::int64_t>& both) const {
    return impel::descending(impel::get<1>(both));
  }
};

TEST(SortBy, SortsZippedColumnsAsARangeInAWorkspace) {
  auto names = test::to_device({0, 1, 2, 3, 4});
  auto scores = test::to_device<std::int64_t>({7, -1, 9, 7, 8});
  const auto job = [&](const auto& policy) {
    impel::sort_by(policy, impel::zip(names, scores), by_falling_second{});
  };
  impel::workspace space(impel::device, impel::workspace_size(impel::device, job));
  EXPECT_TRUE(test::same(names, {0, 1, 2, 3, 4}));
  job(impel::device(space));
  EXPECT_TRUE(test::same(names, {2, 4, 0, 3, 1}));
  EXPECT_TRUE(test::same(scores, {9, 8, 7, 7, -1}));
}

TEST(SortBy, TakesItsEndFromAnEarlierCall) {
  auto items = test::to_device({25, 12, 23, 18, -1, 4});
  const auto end = impel::async::find(test::policy(), items.begin(), items.end(), -1);
  impel::async::sort_by(test::policy(), items.begin(), end, by_tens{}).wait();
  EXPECT_TRUE(test::same(items, {12, 18, 25, 23, -1, 4}));
}

}  // namespace sort_by_test
