// build: emulated
#include <emulator.h>

#include <cstdint>
#include <string>

#include "support/support.h"
#include "support/thrown.h"

namespace gpu_vector_test {

TEST(GpuVector, LaunchesNothingToHoldCopyAndEditNumbers) {
  emulator::reset_counts();
  test::vector<int> items(100);
  items[3] = 5;
  items.push_back(items[3]);
  items.insert(items.begin(), 7);
  items.erase(items.begin() + 1, items.begin() + 4);
  items.resize(2);
  EXPECT_TRUE(test::same(test::vector<int>(items), {7, 5}));
  EXPECT_EQ(emulator::counts().launches, 0U);
}

TEST(GpuVector, CallsNothingWhileEmpty) {
  emulator::reset_counts();
  test::vector<int> items(0);
  items = test::vector<int>(items);
  items.shrink_to_fit();
  EXPECT_EQ(emulator::counts().calls, 0U);
}

TEST(GpuVector, NamesTheSizeAndIsUnchangedWhenMemoryRunsOut) {
  test::vector<int> items{1, 2, 3};
  const std::size_t n = emulator::settings().memory_limit;
  EXPECT_TRUE(test::throws_saying<std::bad_alloc>(std::to_string(n * sizeof(int)),
                                                  [&] { items.resize(n); }));
  EXPECT_TRUE(test::same(items, {1, 2, 3}));
}

TEST(GpuVector, NamesTheOperationThatFailsAndLeaksNothing) {
  test::vector<int> items{1, 2, 3};
  const std::size_t allocations = emulator::live_allocations();
  for (std::size_t nth = 1; items.size() == 3; ++nth) {
    emulator::fail_call(nth);
    const auto is_named =
        test::throws_saying<impel::system_error>("vector::resize", [&] { items.resize(9); });
    emulator::fail_call(0);
    if (items.size() != 3) break;
    EXPECT_TRUE(is_named);
    EXPECT_EQ(emulator::live_allocations(), allocations);
    EXPECT_TRUE(test::same(items, {1, 2, 3}));
  }
  EXPECT_TRUE(test::same(items, {1, 2, 3, 0, 0, 0, 0, 0, 0}));
}

TEST(GpuVector, ShiftsMoreThanItsScratchHolds) {
  const std::size_t n = impel::detail::shift_piece_bytes / sizeof(std::uint64_t) + 1000;
  std::vector<std::uint64_t> expected = test::random_values<std::uint64_t>(n);
  test::vector<std::uint64_t> items = expected;
  items.erase(items.begin() + 1, items.begin() + 4);
  items.insert(items.begin() + 2, 5);
  expected.erase(expected.begin() + 1, expected.begin() + 4);
  expected.insert(expected.begin() + 2, 5);
  EXPECT_TRUE(test::to_host(items) == expected);
}

}  // namespace gpu_vector_test
