// Each allocation, runtime call and functor of every call fails in turn.
#include "faults.h"

#include "expected.h"
#include "runner.h"
#include "support/data.h"

namespace property {
namespace {

using machine::fault;

void expect_input_after_bad_alloc(const random_case& chosen, const outcome& actual) {
  const bool may_reorder =
      has_trait(chosen.row, machine::is_cpu() ? reorders_on_cpu : sorts_partly);
  EXPECT_TRUE(kept_to_its_ranges(chosen, actual, may_reorder));
  if (!may_reorder) return;
  EXPECT_TRUE(picked_from_its_input(chosen, actual));
}

void fail_every_call(fault which, const case_plan& plan) {
  int thrown = 0;
  for_each_case(plan, [&](random_case& chosen) {
    chosen.policy.has_allocator = which == fault::allocator;
    if (which == fault::allocation) chosen.policy.has_workspace = false;
    // Without a wait, a trap is for the program's own next call to find.
    if (which == fault::functor) chosen.policy.waits = true;
    const outcome expected = expected_outcome(chosen.row, chosen.given);
    thrown += fail_each_step(which, [&](const under_fault& run) {
      const std::unique_ptr<trial> data = chosen.load();
      const reaction seen = run([&] { data->call(); });
      if (seen == reaction::none) {
        EXPECT_TRUE(agrees(chosen.read(*data), expected));
      } else if (seen == reaction::bad_alloc) {
        expect_input_after_bad_alloc(chosen, data->read());
      } else if (which != fault::functor || machine::is_cpu()) {
        const outcome actual = with_inputs_refilled(chosen, data->read());
        const bool is_in_place = has_trait(chosen.row, in_place);
        EXPECT_TRUE(kept_to_its_ranges(chosen, actual, is_in_place));
        if (which != fault::functor || !is_in_place || !has_trait(chosen.row, picks)) return;
        EXPECT_TRUE(lost_nothing(chosen, actual, expected));
      }
    });
  });
  EXPECT_TRUE(thrown > 0 || !is_usual_run()) << "no fault struck";
}

case_plan plan_for_memory() {
  if (machine::is_cpu()) return {{1000}, {20000, 20, 300, 6000, 60000, 400000}};
  return {{300}, {9000, 20, 2000, 40000}};
}

TEST(FailingCalls, LeaveTheirInputWhenThePolicysAllocatorRefuses) {
  fail_every_call(fault::allocator, plan_for_memory());
}

TEST(FailingCalls, LeaveTheirInputWhenMemoryRunsOut) {
  if (machine::is_card()) GTEST_SKIP() << "needs the emulator or a CPU";
  fail_every_call(fault::allocation, plan_for_memory());
}

/// Returns the most of the workspace that the call needed. A GPU's result has memory of its own.
std::size_t expect_no_allocation(const random_case& chosen, const outcome& expected) {
  machine::restart();
  const std::unique_ptr<trial> data = chosen.load();
  if (machine::is_cpu()) machine::plan(fault::allocation, 1);
  EXPECT_NO_THROW(data->call());
  EXPECT_FALSE(machine::is_cpu() && machine::call_off(fault::allocation)) << "it allocated";
  EXPECT_TRUE(agrees(chosen.read(*data), expected));
  return data->workspace_peak();
}

TEST(FailingCalls, FitTheWorkspaceThatAQueryGivesAndLeaveTheirInputInASmallerOne) {
  case_plan plan = plan_for_memory();
  plan.takes = [](const subject& row) { return row.query != nullptr; };
  for_each_case(plan, [](random_case& chosen) {
    chosen.policy.has_allocator = false;
    chosen.policy.has_workspace = true;
    const outcome expected = expected_outcome(chosen.row, chosen.given);
    const std::size_t peak = expect_no_allocation(chosen, expected);
    if (peak == 0) return;
    for (const std::size_t bytes : {peak - 1, test::random_bits(chosen.seed).below(peak)}) {
      SCOPED_TRACE(testing::Message() << bytes << " bytes of " << peak);
      chosen.policy.workspace_bytes = bytes;
      const std::unique_ptr<trial> data = chosen.load();
      try {
        data->call();
        EXPECT_TRUE(agrees(chosen.read(*data), expected));
      } catch (const std::bad_alloc&) {
        expect_input_after_bad_alloc(chosen, data->read());
      }
    }
  });
}

TEST(FailingCalls, ReportEachRuntimeCallThatFails) {
  if (!machine::is_emulated()) GTEST_SKIP() << "needs the emulator";
  fail_every_call(fault::runtime_call, {{60}, {6000, 1000, 20000}});
}

TEST(FailingCalls, ReportAFunctorThatThrowsOrTraps) {
  if (machine::is_card()) GTEST_SKIP() << "needs the emulator or a CPU";
  const auto has_own_functors = [](const subject& row) { return row.has_own_functors(); };
  fail_every_call(fault::functor, {{40}, {5000, 300, 2000, 50000}, has_own_functors});
}

TEST(FailingCalls, KeepEveryItemOfALongRangeWhenAPredicateOrComparatorThrows) {
  if (!machine::is_cpu()) GTEST_SKIP() << "needs a CPU";
  const auto rearranges = [](const subject& row) {
    return row.has_own_functors() && has_trait(row, in_place) && has_trait(row, picks);
  };
  fail_every_call(fault::functor, {{300, 1000, 6000}, {30000, 100, 100000}, rearranges});
}

}  // namespace
}  // namespace property
