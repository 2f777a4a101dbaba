// build: emulated hip alone
// Impel's own kernels on AMD, built as for SPIR-V: the compiler does not say how wide a wave is.
#undef __AMDGCN_WAVEFRONT_SIZE
#define IMPEL_NO_ROCPRIM

#include <emulator.h>
#include <impel/copy.h>
#include <impel/scan.h>
#include <impel/segmented.h>
#include <impel/sort.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "support/support.h"

namespace hip_waves_test {

using ints = std::vector<int>;

class HipWaves : public testing::Test {
 protected:
  HipWaves() {
    emulator::settings().half_waves_diverge = true;
    emulator::reset_counts();
  }

  emulator::saved_settings usual;
  ints items = test::random_values<int>(30001, -30000, 30000);
  test::vector<int> data = test::to_device(items);
};

TEST_F(HipWaves, VotesAndShufflesStayWithinTheirHalfOfAWideWave) {
  test::vector<int> odd(items.size());
  odd.erase(impel::copy_if(data.begin(), data.end(), odd.begin(), test::is_odd{}), odd.end());
  impel::inclusive_scan(odd.begin(), odd.end(), odd.begin());
  ints expected;
  std::copy_if(items.begin(), items.end(), std::back_inserter(expected), test::is_odd{});
  std::partial_sum(expected.begin(), expected.end(), expected.begin());
  EXPECT_TRUE(test::same(odd, expected));
}

TEST_F(HipWaves, EveryWaveOfARadixPassReleasesItsStores) {
  impel::sort(data.begin(), data.end());
  std::sort(items.begin(), items.end());
  EXPECT_TRUE(test::same(data, items));
  EXPECT_EQ(emulator::counts().lone_releases, 0U);
}

TEST_F(HipWaves, EveryWaveOfALongSegmentsSortReleasesItsStores) {
  const test::vector<int> offsets{0, 1, 20001};
  impel::segmented_sort(data.begin(), data.end(), offsets.begin(), offsets.end());
  std::sort(items.begin() + 1, items.begin() + 20001);
  EXPECT_TRUE(test::same(data, items));
  EXPECT_EQ(emulator::counts().lone_releases, 0U);
}

TEST_F(HipWaves, GridsAreSizedByComputeUnitsThoughTheRuntimeCountsPairs) {
  for (const int units : {3, 8}) {
    emulator::settings().multiprocessors = units;
    auto policy = impel::hip::par;
    EXPECT_EQ(impel::detail::context_of(policy).multiprocessors(), units);
  }
}

}  // namespace hip_waves_test
