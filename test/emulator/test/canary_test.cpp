// Two tests of the library that check_mutants breaks on purpose.
#include <impel/algorithm/scan.h>
#include <impel/sequence.h>

#include "support.h"

namespace emulator_test {

using Canary = fresh_device;

constexpr int count = 1000;

TEST_F(Canary, AScanCombinesItsWaves) {
  int* items = pinned_zeros(count);
  std::fill_n(items, count, 1);
  impel::inclusive_scan(impel::cuda::par, items, items + count, items);
  cudaDeviceSynchronize();
  EXPECT_EQ(std::vector<int>(items, items + count), tabulated(count, [](int i) { return i + 1; }));
}

TEST_F(Canary, ABlockingCallHasFinishedWhenItReturns) {
  int* items = pinned_zeros(count);
  impel::sequence(impel::cuda::par, items, items + count);
  EXPECT_EQ(items[count - 1], count - 1);
}

}  // namespace emulator_test
