// Each allocation, runtime call and functor of every call fails in turn.
#include "faults.h"

#include "expected.h"
#include "runner.h"

namespace property {
namespace {

using machine::fault;
using machine::kind;

void fail_every_call(fault which, const case_plan& plan) {
  int cases = 0;
  int thrown = 0;
  for_each_case(plan, [&](random_case& chosen) {
    chosen.policy.has_allocator = which == fault::allocator;
    // Without a wait, a trap is for the program's own next call to find.
    if (which == fault::functor) chosen.policy.waits = true;
    const outcome expected = expected_outcome(chosen.row, chosen.given);
    ++cases;
    thrown += fail_each_step(which, [&](const under_fault& run) {
      const std::unique_ptr<trial> data = chosen.load();
      const reaction seen = run([&] { data->call(); });
      if (seen == reaction::none) {
        EXPECT_TRUE(agrees(data->read(), expected));
      } else if (which != fault::functor || machine::under_test() == kind::cpu) {
        const bool may_write = seen != reaction::bad_alloc && has_trait(chosen.row, in_place);
        EXPECT_TRUE(kept_to_its_ranges(chosen, data->read(), may_write));
      }
    });
  });
  EXPECT_TRUE(thrown > 0 || cases < 100) << "no fault struck";
}

case_plan plan_for_memory() {
  if (machine::under_test() == kind::cpu) return {{1000}, {20000, 20, 300, 6000, 60000, 400000}};
  return {{300}, {9000, 20, 2000, 40000}};
}

TEST(FailingCalls, LeaveTheirInputWhenThePolicysAllocatorRefuses) {
  fail_every_call(fault::allocator, plan_for_memory());
}

TEST(FailingCalls, LeaveTheirInputWhenMemoryRunsOut) {
  if (machine::under_test() == kind::card) GTEST_SKIP() << "needs the emulator or a CPU";
  fail_every_call(fault::allocation, plan_for_memory());
}

TEST(FailingCalls, ReportEachRuntimeCallThatFails) {
  if (!machine::is_emulated()) return;
  fail_every_call(fault::runtime_call, {{60}, {6000, 1000, 20000}});
}

TEST(FailingCalls, ReportAFunctorThatThrowsOrTraps) {
  if (machine::under_test() == kind::card) GTEST_SKIP() << "needs the emulator or a CPU";
  const auto has_own_functors = [](const subject& row) { return row.has_own_functors(); };
  fail_every_call(fault::functor, {{40}, {5000, 300, 2000, 50000}, has_own_functors});
}

}  // namespace
}  // namespace property
