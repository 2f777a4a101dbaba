// Each allocation and runtime call of every edit of a vector fails in turn.
#include <gtest/gtest.h>

#include <string_view>
#include <tuple>

#include "faults.h"
#include "random_case.h"
#include "support/data.h"
#include "vector_edits.h"

namespace property {
namespace {

using machine::fault;

outcome expected_edit(std::string_view text, const edit_arguments& given) {
  using Vector = std::vector<code>;
  Vector v = given.items;
  const Vector& other = given.others;
  const Vector& host = given.others;
  const code x = given.others[0];
#define APPLY_EDIT(...) \
  if (text == #__VA_ARGS__) __VA_ARGS__;
  PROPERTY_VECTOR_EDITS(APPLY_EDIT)
#undef APPLY_EDIT
  return {{}, v, {}};
}

int fail_edit(fault which, const vector_subject& row, const edit_arguments& given) {
  const outcome expected = expected_edit(row.text, given);
  return fail_each_step(which, [&](const under_fault& run) {
    const std::unique_ptr<trial> data = row.load(row, given);
    const reaction seen = run([&] { data->call(); });
    // After any failure the vector can be read, which aborts on an element that is not alive.
    const outcome actual = data->read();
    if (seen == reaction::system_error) return;
    EXPECT_TRUE(agrees(actual, seen == reaction::none ? expected : outcome{{}, given.items, {}}));
  });
}

void fail_every_edit(fault which) {
  int thrown = 0;
  for (const vector_subject& row : vector_subjects()) {
    // The vector has 40 items. So it shrinks, grows in place, and grows into new memory.
    for (const auto& [others, capacity, shares_stream] :
         {std::tuple{5U, 200U, true}, {70U, 200U, false}, {70U, 40U, true}}) {
      SCOPED_TRACE(testing::Message() << row.text << " on " << row.elements << ", with " << others
                                      << " others and room for " << capacity);
      thrown += fail_edit(which, row,
                          {test::random_values<code>(40, 0, 999999), capacity,
                           test::random_values<code>(others, 0, 999999, 2), shares_stream});
    }
  }
  EXPECT_GT(thrown, 0);
}

TEST(FailingVectors, AreUnchangedWhenMemoryRunsOut) {
  if (machine::is_card()) GTEST_SKIP() << "needs the emulator or a CPU";
  fail_every_edit(fault::allocation);
}

TEST(FailingVectors, ReportEachRuntimeCallThatFails) {
  if (!machine::is_emulated()) GTEST_SKIP() << "needs the emulator";
  fail_every_edit(fault::runtime_call);
}

}  // namespace
}  // namespace property
