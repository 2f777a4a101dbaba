// Calls with random arguments give the oracle's answer, and those with a bad comparator do no harm.
#include <algorithm>

#include "expected.h"
#include "machine.h"
#include "runner.h"
#include "support/data.h"

namespace property {
namespace {

using machine::kind;

case_plan plan_for_answers() {
  switch (machine::under_test()) {
    case kind::cpu:
      return {{3, 40, 300, 2000, 9000, 45000}, {500000, 100, 20000, 150000, 2500000}};
    case kind::card:
      return {{3, 40, 300, 5000, 40000, 300000}, {8000000, 2000, 100000, 1000000}};
    default:
      return {{3, 300, 4000, 20000}, {120000, 40, 1500, 12000, 50000, 400000}};
  }
}

TEST(RandomCalls, AgreeWithTheOracle) {
  for_each_case(plan_for_answers(), [](const random_case& chosen) {
    const std::ptrdiff_t objects = machine::live_objects;
    EXPECT_TRUE(agrees(chosen.run(), expected_outcome(chosen.row, chosen.given)));
    if (machine::is_card()) return;
    EXPECT_EQ(machine::live_objects, objects);
  });
}

TEST(RandomCalls, OnEmptyRangesLaunchNothing) {
  for_each_case({{1}, {1}}, [](random_case& chosen) {
    chosen.given.n = chosen.given.m = chosen.given.bins = 0;
    chosen.given.offsets.clear();
    const std::unique_ptr<trial> data = chosen.load();
    const std::size_t before = machine::launches();
    data->call();
    EXPECT_EQ(machine::launches(), before);
    EXPECT_TRUE(agrees(data->read(), expected_outcome(chosen.row, chosen.given)));
  });
}

TEST(RandomCalls, FromSixteenHostThreadsAgreeWithTheOracleInFlatMemory) {
  constexpr int threads = 16;
  // Each call in progress on a GPU has a slab and a result slot, which are kept.
  const std::size_t kept = machine::is_cpu() ? 0 : 2 * threads + 1;
  const std::size_t before = machine::live_blocks();
  for_each_case({{5000}, {40000, 300}, nullptr, threads}, [](random_case& chosen) {
    chosen.policy.has_stream = true;
    EXPECT_TRUE(agrees(chosen.run(), expected_outcome(chosen.row, chosen.given)));
  });
  EXPECT_LE(machine::live_blocks(), before + kept);
}

void expect_no_harm(const random_case& chosen) {
  const outcome actual = chosen.run();
  EXPECT_TRUE(kept_to_its_ranges(chosen, actual, has_trait(chosen.row, in_place)));
  if (chosen.row.mentions("out")) {
    EXPECT_LE(actual.returned.at(0) - static_cast<code>(chosen.given.start[out]),
              static_cast<code>(chosen.size_of(out)));
  }
  for (const int position : actual.map) {
    ASSERT_LE(static_cast<std::size_t>(position), actual.map.size() - 1);
  }
  if (!has_trait(chosen.row, in_place)) return;
  // A GPU may lose some items and repeat others, but it makes up none.
  EXPECT_TRUE(kept_its_items(chosen, actual, machine::is_cpu()));
}

bool has_nans(const subject& row) {
  return row.operators == &number_rules<float>() || row.operators == &number_rules<double>();
}

void scatter_nans(random_case& chosen, test::random_bits& bits) {
  const std::size_t rarity = std::size_t{2} << bits.below(10);
  for (const range_name range : {keys, keys2}) {
    code* first = chosen.given.buffer.data() + chosen.given.start[range];
    std::for_each(first, first + chosen.size_of(range), [&](code& key) {
      if (bits.below(rarity) == 0) key = chosen.row.operators->make_key(~code{0}, 0, true);
    });
  }
}

TEST(RandomCalls, StayInBoundsAndEndUnderAComparatorThatIsNoOrder) {
  const auto compares = [](const subject& row) {
    return row.has_own_functors() ? row.mentions("less")
                                  : has_nans(row) && has_trait(row, needs_order);
  };
  for_each_case(
      {{20, 100, 600, 3000, 12000}, {60000, 5, 1500, 300000}, compares}, [](random_case& chosen) {
        test::random_bits bits(~chosen.seed);
        chosen.given.flaw = static_cast<disorder>(1 + bits.below(5));
        if (has_nans(chosen.row)) scatter_nans(chosen, bits);
        SCOPED_TRACE(testing::Message() << "disorder " << static_cast<int>(chosen.given.flaw));
        expect_no_harm(chosen);
      });
}

}  // namespace
}  // namespace property
