// build: emulated cuda
#include <emulator.h>
#include <impel/async.h>

#include "../algorithm/group_checks.h"
#include "support/stream.h"

namespace async_group_test {

using namespace group_checks;

TEST(AsyncGroup, TakesAndGivesLengthsInDeviceMemoryAndNeverWaits) {
  const auto check = [](auto policy) {
    const auto given = test::to_device({4, -1, 2, 4, -1, 4});
    test::vector<int> keys(6, 1);
    test::vector<int> found(6);
    test::vector<int> places(5);
    emulator::reset_counts();
    const auto end =
        impel::async::remove_copy(policy, given.begin(), given.end(), keys.begin(), -1);
    const auto found_end = impel::async::distinct(policy, keys.begin(), end, found.begin());
    const auto done =
        impel::async::scatter_reduce(policy, keys.begin(), end, keys.begin(), places.begin());
    EXPECT_EQ(emulator::counts().waits, 0U);
    done.wait();
    EXPECT_TRUE(found_end.get() == found.begin() + 2);
    EXPECT_EQ(found[0] + found[1], 6);
    EXPECT_TRUE(test::same(places, {0, 0, 2, 0, 12}));
  };
  check(impel::cuda::par_nosync);
  check(impel::cuda::par_det_nosync);
}

TEST(AsyncGroup, AGraphReplaysOnNewKeys) {
  const test::stream queue;
  test::vector<int> keys(3000);
  const auto values = test::random_values<int>(keys.size(), -9, 9);
  const auto values_in = test::to_device(values);
  test::vector<int> keys_out(keys.size());
  test::vector<int> sums(keys.size());
  std::vector<int> given;
  std::int64_t most = 1;
  queue.replay(
      2, [&] { impel::async::group_reduce(queue.nosync(), keys, values_in, keys_out, sums); },
      [&] {
        given = test::random_values<int>(keys.size(), 0, most *= 50);
        impel::copy(given.begin(), given.end(), keys.begin());
      },
      [&] {
        const auto expected = expected_groups(given, values, impel::plus<int>{});
        const auto found =
            test::to_host(keys_out.begin(), keys_out.begin() + std::ptrdiff_t(expected.size()));
        EXPECT_TRUE(test::same(sorted_rows(found, test::to_host(sums)), expected));
      });
}

}  // namespace async_group_test
