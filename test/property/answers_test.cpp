// Calls with random arguments give the oracle's answer, and those with a bad comparator do no harm.
#include <algorithm>
#include <set>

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

TEST(RandomCalls, CopyAFunctorAFewTimesAThread) {
  if (!machine::is_cpu()) GTEST_SKIP() << "needs a CPU";
  const auto counts_copies = [](const subject& row) { return row.counts_copies; };
  for_each_case({{16000}, {60000, 200000}, counts_copies}, [](random_case& chosen) {
    chosen.policy.threads = 1 + chosen.policy.threads % 3;
    chosen.policy.grain = 0;
    const std::unique_ptr<trial> data = chosen.load();
    machine::functor_copies = 0;
    data->call();
    EXPECT_LE(machine::functor_copies, 200U * static_cast<std::size_t>(chosen.policy.threads));
  });
}

bool is_called(const subject& row, const char* prefix) { return row.name().rfind(prefix, 0) == 0; }

void expect_no_harm(const random_case& chosen) {
  const outcome actual = with_inputs_refilled(chosen, chosen.run());
  EXPECT_TRUE(kept_to_its_ranges(chosen, actual, has_trait(chosen.row, in_place)));
  if (chosen.row.mentions("out") && !actual.returned.empty()) {
    ASSERT_LE(actual.returned[0] - static_cast<code>(chosen.given.start[out]),
              static_cast<code>(chosen.size_of(out)));
  }
  for (const int position : actual.map) {
    ASSERT_LE(static_cast<std::size_t>(position), actual.map.size() - 1);
  }
  if (is_called(chosen.row, "argsort")) {
    EXPECT_EQ(std::set<int>(actual.map.begin(), actual.map.end()).size(), actual.map.size());
  }
  // A GPU's set operation may write an item twice, which loses nothing.
  if (!has_trait(chosen.row, picks) || (is_called(chosen.row, "set_") && !machine::is_cpu()))
    return;
  EXPECT_TRUE(picked_from_its_input(chosen, actual));
}

bool has_nans(const subject& row) {
  return row.operators == &number_rules<float>() || row.operators == &number_rules<double>();
}

void scatter_nans(random_case& chosen, test::random_bits& bits) {
  const std::size_t rarity = std::size_t{2} << bits.below(10);
  const rules& numbers = has_nans(chosen.row) ? *chosen.row.operators : number_rules<float>();
  for (const range_name range : {keys, keys2}) {
    code* first = chosen.given.buffer.data() + chosen.given.start[range];
    std::for_each(first, first + chosen.size_of(range), [&](code& key) {
      if (bits.below(rarity) == 0) key = numbers.make_key(~code{0}, 0, true);
    });
  }
}

bool can_be_misled(const subject& row) {
  if (has_nans(row)) return has_trait(row, needs_order);
  if (row.operators == &own_float_rules()) return true;
  return row.has_own_functors() &&
         (row.mentions("less") || (row.mentions("keep") && has_trait(row, picks)));
}

TEST(RandomCalls, EndInBoundsAndKeepEachItemOnceUnderAComparatorThatIsNoOrder) {
  for_each_case({{20, 100, 600, 3000, 12000}, {60000, 5, 1500, 300000}, can_be_misled},
                [](random_case& chosen) {
                  test::random_bits bits(~chosen.seed);
                  constexpr auto flaws = static_cast<std::size_t>(disorder::count) - 1;
                  chosen.given.flaw = static_cast<disorder>(1 + bits.below(flaws));
                  if (!chosen.row.has_own_functors()) {
                    if (bits.below(2) == 0) chosen.given.flaw = disorder::unordered_items;
                    scatter_nans(chosen, bits);
                  }
                  SCOPED_TRACE(testing::Message()
                               << "disorder " << static_cast<int>(chosen.given.flaw));
                  expect_no_harm(chosen);
                });
}

}  // namespace
}  // namespace property
