#define IMPEL_PROFILED
#include <impel/any_policy.h>
#include <impel/fill.h>
#include <impel/for_each.h>

#include <stdexcept>
#include <utility>

#include "plain.h"
#include "support/support.h"

namespace profiled_test {

std::string take_ranges() { return std::exchange(emulator::profiler_ranges(), {}); }

TEST(Profiled, NamesEachCallOnceWhateverItIsBuiltOn) {
  test::vector<int> v(3);
  impel::fill(v.begin(), v.end(), 1);
  impel::for_each_n(impel::any_policy("seq"), "ab", 2, [](char /*letter*/) {});
  EXPECT_EQ(take_ranges(), "impel::fill{}impel::for_each_n{}");
}

TEST(Profiled, NestsCallsAndEndsThemAtAnException) {
  int item = 0;
  const auto fail = [](int& place) {
    impel::fill_n(impel::seq, &place, 1, 1);
    throw std::runtime_error("failed");
  };
  EXPECT_THROW(impel::for_each(&item, &item + 1, fail), std::runtime_error);
  EXPECT_EQ(take_ranges(), "impel::for_each{impel::fill_n{}}");
}

TEST(Profiled, NamesNoCallOfAFileWithoutTheSwitch) {
  test::vector<int> v(3);
  plain::copy_backward_range(v);
  EXPECT_EQ(take_ranges(), "");
  impel::copy(v.end(), v.begin(), v.begin());
  EXPECT_EQ(take_ranges(), "impel::copy{}");
}

}  // namespace profiled_test
