// build: emulated
// Under par_det a GPU's tiles are folded in a fixed tree of groups, which must keep their order.
#include <emulator.h>
#include <impel/scan.h>

#include "support/support.h"

namespace deterministic_groups_test {

using word = std::uint32_t;

TEST(DeterministicGroups, TilesOfSeveralGroupsAreFoldedInOrder) {
  // Small tiles make more than two groups, even of 64.
  const emulator::saved_settings usual;
  emulator::settings().shared_memory_per_block = 4096;
  constexpr std::size_t n = 110000;
  const auto numbers = test::random_values<word>(n);
  const auto items = test::to_device(numbers);
  const auto policy = impel::system::IMPEL_DEVICE_NAMESPACE::par_det;
  test::vector<word> out(n);
  for (const std::size_t longest_run : {n / 4, 100 * n}) {
    const auto keys = test::random_runs<word>(n, longest_run);
    auto expected = numbers;
    for (std::size_t i = 1; i < n; ++i) {
      if (keys[i] == keys[i - 1]) expected[i] += expected[i - 1];
    }
    const auto on_device = test::to_device(keys);
    impel::inclusive_scan_by_key(policy, on_device.begin(), on_device.end(), items.begin(),
                                 out.begin());
    EXPECT_TRUE(test::same(out, expected));
  }
}

}  // namespace deterministic_groups_test
