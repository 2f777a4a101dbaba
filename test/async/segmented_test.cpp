// build: emulated cuda
#include <emulator.h>
#include <impel/async.h>

#include "support/support.h"

namespace async_segmented_test {

TEST(AsyncSegmented, TakesItsItemsAndSegmentsFromLengthsInDeviceMemory) {
  auto items = test::to_device({4, -1, 2, 9, -1, 7, 1, -1});
  auto offsets = test::to_device({0, 2, -1, 2, 5, -1});
  test::vector<int> sums(5, 100);
  const auto policy = impel::cuda::par_nosync;
  emulator::reset_counts();
  const auto items_end = impel::async::remove(policy, items.begin(), items.end(), -1);
  const auto offsets_end = impel::async::remove(policy, offsets.begin(), offsets.end(), -1);
  const auto sums_end = impel::async::segmented_reduce(policy, items.begin(), items_end,
                                                       offsets.begin(), offsets_end, sums.begin());
  const auto scanned = impel::async::segmented_scan(policy, items.begin(), items_end,
                                                    offsets.begin(), offsets_end, items.begin());
  EXPECT_EQ(emulator::counts().waits, 0U);
  EXPECT_TRUE(sums_end.get() == sums.begin() + 3);
  EXPECT_TRUE(test::same(sums, {6, 0, 17, 100, 100}));
  EXPECT_TRUE(test::same(test::to_host(items.begin(), scanned.get()), {4, 6, 9, 16, 17}));
}

TEST(AsyncSegmented, CallsThatPlanOnTheHostWaitForAValue) {
  auto items = test::to_device({4, 2, 9});
  const auto offsets = test::to_device({0, 1, 3});
  test::vector<int> sums(2);
  const auto policy = impel::cuda::par_nosync;
  const auto two = impel::async::reduce(policy, items.begin() + 1, items.begin() + 2);
  impel::async::segmented_reduce(policy, items, offsets, sums, two).wait();
  EXPECT_TRUE(test::same(sums, {6, 13}));
  EXPECT_TRUE(impel::async::shift_left(policy, items, two).get() == items.begin() + 1);
}

}  // namespace async_segmented_test
