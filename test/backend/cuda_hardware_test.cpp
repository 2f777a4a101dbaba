// build: nvcc
// What only a real driver and real concurrency can show.
#include <impel/reduce.h>
#include <impel/scan.h>
#include <impel/sequence.h>
#include <impel/sort.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <numeric>
#include <thread>

#include "support/support.h"

namespace cuda_hardware_test {

class stream {
 public:
  stream() { EXPECT_EQ(cudaStreamCreateWithFlags(&handle_, cudaStreamNonBlocking), cudaSuccess); }
  stream(const stream&) = delete;
  stream& operator=(const stream&) = delete;
  ~stream() { EXPECT_EQ(cudaStreamDestroy(handle_), cudaSuccess); }

  cudaStream_t get() const { return handle_; }

 private:
  cudaStream_t handle_ = nullptr;
};

TEST(CudaHardware, NosyncReturnsWhileItsStreamIsHeldAndOtherStreamsGoOn) {
  auto items = test::random_values<int>(1 << 20);
  auto held_items = test::to_device(items);
  auto free_items = test::to_device(items);
  const stream held;
  const stream other;
  // A kernel's first launch loads it, which waits for the whole device.
  impel::sort(impel::cuda::par_nosync.on(held.get()), free_items.begin(), free_items.end());
  ASSERT_EQ(cudaStreamSynchronize(held.get()), cudaSuccess);
  impel::sort(impel::cuda::par.on(other.get()), free_items.begin(), free_items.end());
  free_items = held_items;

  std::atomic<bool> is_open{false};
  const auto gate = [](void* flag) {
    // Bounded, so that a call which wrongly waits fails the test instead of hanging it.
    for (int tries = 0; tries < 5000 && !static_cast<std::atomic<bool>*>(flag)->load(); ++tries) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  };
  ASSERT_EQ(cudaLaunchHostFunc(held.get(), gate, &is_open), cudaSuccess);
  impel::sort(impel::cuda::par_nosync.on(held.get()), held_items.begin(), held_items.end());
  impel::sort(impel::cuda::par.on(other.get()), free_items.begin(), free_items.end());
  EXPECT_EQ(cudaStreamQuery(other.get()), cudaSuccess);
  EXPECT_EQ(cudaStreamQuery(held.get()), cudaErrorNotReady);
  is_open = true;
  ASSERT_EQ(cudaStreamSynchronize(held.get()), cudaSuccess);

  std::sort(items.begin(), items.end());
  EXPECT_TRUE(test::same(held_items, items));
  EXPECT_TRUE(test::same(free_items, items));
}

TEST(CudaHardware, HostThreadsOnTheirOwnStreamsGetTheirOwnAnswers) {
  const auto work = [](int id) {
    const stream own;
    const auto policy = impel::cuda::par.on(own.get());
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
  const auto enqueue = [&] {
    impel::inclusive_scan(impel::cuda::par_nosync.on(own.get()), device.begin(), device.end(),
                          device.begin());
  };
  enqueue();
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t replay = nullptr;
  ASSERT_EQ(cudaStreamBeginCapture(own.get(), cudaStreamCaptureModeGlobal), cudaSuccess);
  enqueue();
  ASSERT_EQ(cudaStreamEndCapture(own.get(), &graph), cudaSuccess);
  ASSERT_EQ(cudaGraphInstantiate(&replay, graph, 0), cudaSuccess);
  auto expected = items;
  std::partial_sum(items.begin(), items.end(), expected.begin());
  for (int round = 0; round < 2; ++round) {
    impel::copy(impel::cuda::par.on(own.get()), items.begin(), items.end(), device.begin());
    ASSERT_EQ(cudaGraphLaunch(replay, own.get()), cudaSuccess);
    ASSERT_EQ(cudaStreamSynchronize(own.get()), cudaSuccess);
    EXPECT_TRUE(test::same(device, expected));
  }
  EXPECT_EQ(cudaGraphExecDestroy(replay), cudaSuccess);
  EXPECT_EQ(cudaGraphDestroy(graph), cudaSuccess);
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
