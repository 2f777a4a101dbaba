// build: nvcc
// What only a real driver and real concurrency can show.
#include <impel/for_each.h>
#include <impel/reduce.h>
#include <impel/scan.h>
#include <impel/sequence.h>
#include <impel/sort.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <numeric>
#include <thread>

#include "support/stream.h"
#include "support/support.h"

namespace cuda_hardware_test {

using test::stream;

TEST(CudaHardware, NosyncReturnsWhileItsStreamIsHeldAndOtherStreamsGoOn) {
  auto items = test::random_values<int>(1 << 20, -999, 999);
  auto held_items = test::to_device(items);
  auto free_items = test::to_device(items);
  const stream held;
  const stream other;
  const auto sort_and_scan = [](const auto& policy, test::vector<int>& range) {
    impel::sort(policy, range.begin(), range.end());
    impel::inclusive_scan(policy, range.begin(), range.end(), range.begin());
  };
  // A kernel's first launch loads it, which waits for the whole device.
  sort_and_scan(held.nosync(), free_items);
  held.wait();
  free_items = held_items;
  sort_and_scan(other.par(), free_items);
  free_items = held_items;

  std::atomic<bool> is_open{false};
  const auto gate = [](void* flag) {
    // Bounded, so that a call which wrongly waits fails the test instead of hanging it.
    for (int tries = 0; tries < 5000 && !static_cast<std::atomic<bool>*>(flag)->load(); ++tries) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  };
  ASSERT_EQ(cudaLaunchHostFunc(held.get(), gate, &is_open), cudaSuccess);
  sort_and_scan(held.nosync(), held_items);
  sort_and_scan(other.par(), free_items);
  EXPECT_EQ(cudaStreamQuery(other.get()), cudaSuccess);
  EXPECT_EQ(cudaStreamQuery(held.get()), cudaErrorNotReady);
  is_open = true;
  held.wait();

  std::sort(items.begin(), items.end());
  std::partial_sum(items.begin(), items.end(), items.begin());
  EXPECT_TRUE(test::same(held_items, items));
  EXPECT_TRUE(test::same(free_items, items));
}

TEST(CudaHardware, HostThreadsOnTheirOwnStreamsGetTheirOwnAnswers) {
  const auto work = [](int id) {
    const stream own;
    const auto policy = own.par();
    const int n = 20000 + 3001 * id;
    test::vector<int> items(static_cast<std::size_t>(n));
    for (int round = 0; round < 20; ++round) {
      impel::sequence(policy, items.begin(), items.end(), n, -1);
      impel::sort(policy, items.begin(), items.end());
      EXPECT_EQ(impel::reduce(policy, items.begin(), items.begin() + 1000 * (round + 1)),
                500 * (round + 1) * (1000 * (round + 1) + 1));
    }
  };
  std::vector<std::thread> threads;
  threads.reserve(8);
  for (int id = 0; id < 8; ++id) threads.emplace_back(work, id);
  for (std::thread& thread : threads) thread.join();
}

TEST(CudaHardware, IdleScratchDoesNotStarveTheUsersOwnAllocation) {
  test::vector<int> keys(std::size_t{1} << 26);
  impel::sort(impel::cuda::par, keys.begin(), keys.end());
  std::size_t free_bytes = 0;
  std::size_t total_bytes = 0;
  ASSERT_EQ(cudaMemGetInfo(&free_bytes, &total_bytes), cudaSuccess);
  // More than is free, unless the sort's scratch is given back.
  void* memory = nullptr;
  EXPECT_EQ(cudaMalloc(&memory, free_bytes + keys.size() * sizeof(int) / 2), cudaSuccess);
  EXPECT_EQ(cudaFree(memory), cudaSuccess);
}

TEST(CudaHardware, ANosyncCallCanBeCapturedAndReplayed) {
  const auto items = test::random_values<int>(100001, 0, 99);
  auto device = test::to_device(items);
  const stream own;
  const auto scan = [&] {
    impel::inclusive_scan(own.nosync(), device.begin(), device.end(), device.begin());
  };
  scan();
  auto expected = items;
  std::partial_sum(items.begin(), items.end(), expected.begin());
  own.replay(
      2, scan, [&] { impel::copy(own.par(), items.begin(), items.end(), device.begin()); },
      [&] { EXPECT_TRUE(test::same(device, expected)); });
}

struct trap {
  __device__ void operator()(int /*item*/) const { __trap(); }
};

void exit_with_success_if_a_trap_throws() {
  test::vector<int> items(100000);
  try {
    impel::for_each(impel::cuda::par, items.begin(), items.end(), trap{});
  } catch (const impel::system_error&) {
    std::_Exit(0);
  }
  std::_Exit(1);
}

// In a new process, since a trap spoils the context and a forked child cannot use the driver.
TEST(CudaHardware, AKernelThatTrapsGivesAnException) {
  testing::GTEST_FLAG(death_test_style) = "threadsafe";
  EXPECT_EXIT(exit_with_success_if_a_trap_throws(), testing::ExitedWithCode(0), "");
}

TEST(CudaHardware, CallsWorkAfterADeviceReset) {
  for (int round = 0; round < 2; ++round) {
    {
      test::vector<int> items(std::size_t{1} << 22);
      impel::sequence(items.begin(), items.end(), 1 << 22, -1);
      impel::sort(items.begin(), items.end());
      EXPECT_EQ(impel::reduce(items.begin(), items.begin() + 10000), 50005000);
    }
    ASSERT_EQ(cudaDeviceReset(), cudaSuccess);
  }
}

}  // namespace cuda_hardware_test
