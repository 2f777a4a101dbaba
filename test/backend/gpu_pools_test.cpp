// build: emulated
// Scratch and vectors on a stream, where the runtime's pools are absent or lose stores.
#include <emulator.h>
#include <impel/scratch_pool.h>
#include <impel/sort.h>
#include <impel/stream_vector.h>
#include <impel/universal_vector.h>

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "support/stream.h"
#include "support/support.h"
#include "support/thrown.h"

namespace gpu_pools_test {

constexpr std::size_t mib = std::size_t{1} << 20;

/// Sorts pinned memory by way of a vector on a stream, with no wait.
class sorter {
 public:
  void shuffle() {
    expected_ = test::random_values<int>(pinned_.size(), ++seed_);
    std::copy(expected_.begin(), expected_.end(), &pinned_[0]);
    std::sort(expected_.begin(), expected_.end());
  }

  void start() {
    impel::stream_vector<int> items(pinned_, own.get());
    impel::sort(own.nosync(), items.data().get(), items.data().get() + items.size());
    impel::copy(own.nosync(), items.begin(), items.end(), pinned_.begin());
  }

  void expect_sorted() const {
    EXPECT_TRUE(std::equal(expected_.begin(), expected_.end(), &pinned_[0]));
  }

  void expect_graph_to_sort() {
    own.replay(
        2, [&] { start(); }, [&] { shuffle(); }, [&] { expect_sorted(); });
  }

  test::stream own;

 private:
  using pinned_ints = impel::universal_host_pinned_vector<int>;
  pinned_ints pinned_ = pinned_ints(test::sort_with_scratch);
  std::vector<int> expected_;
  std::uint64_t seed_ = 0;
};

void expect_streams_and_graphs_to_sort() {
  const impel::scratch_pool pool(impel::device);
  pool.set_limit(64 * mib);  // No slab fits.
  sorter both[2];
  for (sorter& each : both) each.shuffle();
  emulator::reset_counts();
  for (sorter& each : both) each.start();
  EXPECT_EQ(emulator::counts().waits, 0U);
  for (sorter& each : both) each.own.wait();
  for (const sorter& each : both) each.expect_sorted();
  both[0].expect_graph_to_sort();
}

/// The choice of pools is made once, so each test starts the program again.
template <class Body>
void in_a_new_process(Body body) {
  testing::GTEST_FLAG(death_test_style) = "threadsafe";
  const auto run = [&] {
    unsetenv("IMPEL_RUNTIME_POOLS");
    body();
    std::_Exit(testing::Test::HasFailure() ? 1 : 0);
  };
  EXPECT_EXIT(run(), testing::ExitedWithCode(0), "");
  testing::GTEST_FLAG(death_test_style) = "fast";
}

TEST(GpuPools, ADeviceWithNoneServesStreamsAndGraphs) {
  in_a_new_process([] {
    emulator::settings().pools = emulator::pool_state::absent;
    expect_streams_and_graphs_to_sort();
    if (IMPEL_HAS_HIP) return;  // Before HIP 7, what a graph took is kept.
    const impel::scratch_pool pool(impel::device);
    pool.trim();
    EXPECT_EQ(pool.held(), 0U);
  });
}

TEST(GpuPools, AmdsServeOnlyGraphsAndNvidiasUnlessTheEnvironmentForbidsIt) {
  in_a_new_process([] {
    if (IMPEL_HAS_CUDA) setenv("IMPEL_RUNTIME_POOLS", "0", 1);
    emulator::settings().pools = emulator::pool_state::lossy;
    expect_streams_and_graphs_to_sort();
  });
  in_a_new_process([] {
    if (IMPEL_HAS_HIP) setenv("IMPEL_RUNTIME_POOLS", "1", 1);
    const test::stream own;
    const impel::stream_vector<int> items(1000, impel::no_init, own.get());
    EXPECT_EQ(emulator::counts(own.get()).allocations, 1U);
  });
}

TEST(GpuPools, AnUnknownChoiceIsRefused) {
  in_a_new_process([] {
    setenv("IMPEL_RUNTIME_POOLS", "yes", 1);
    EXPECT_TRUE(test::throws_saying<std::invalid_argument>(
        "neither 0 nor 1", [] { impel::stream_vector<int>(1000, impel::no_init, nullptr); }));
  });
}

TEST(GpuPools, WhatIsIdleBeyondASixteenthGoesBackOnlyInACallThatWaits) {
  in_a_new_process([] {
    emulator::settings().pools = emulator::pool_state::absent;
    emulator::settings().memory_limit = 256 * mib;
    sorter job;
    job.shuffle();
    emulator::reset_counts();
    { const impel::stream_vector<char> large(64 * mib, impel::no_init, job.own.get()); }
    job.start();
    EXPECT_EQ(emulator::counts().waits, 0U);
    EXPECT_GT(emulator::memory_in_use(), 64 * mib);
    const impel::stream_vector<int> one(1, 7, job.own.get());
    EXPECT_EQ(one[0], 7);
    EXPECT_LT(emulator::memory_in_use(), 16 * mib);
  });
}

class EventPool : public testing::Test {
 protected:
  ~EventPool() override {
    pool.trim();
    EXPECT_EQ(pool.held(), 0U);
    EXPECT_EQ(emulator::live_allocations(), live_before);
  }

  /// Takes a block and gives it back, with work on it pending.
  void* use(std::size_t bytes, const test::stream& stream) {
    void* memory = nullptr;
    if (pool.take(memory, bytes, stream.get()) != cudaSuccess) return nullptr;
    cudaMemsetAsync(memory, 0, 1, stream.get());
    pool.give_back(memory, stream.get());
    return memory;
  }

  emulator::saved_settings usual;
  std::size_t live_before = emulator::live_allocations();
  impel::detail::gpu::event_pool pool;
  test::stream first;
  test::stream second;
};

TEST_F(EventPool, ABlockServesItsStreamAtOnceAndOthersOnceThatHasCaughtUp) {
  emulator::reset_counts();
  void* const block = use(1000, first);
  EXPECT_EQ(use(600, first), block);
  void* other = nullptr;
  ASSERT_EQ(pool.take(other, 1000, second.get()), cudaSuccess);
  EXPECT_NE(other, block);
  EXPECT_EQ(emulator::counts().waits, 0U);
  first.wait();
  EXPECT_EQ(use(1000, second), block);
  pool.give_back(other, second.get());
}

TEST_F(EventPool, ABlockServesNoRequestThatIsLargerOrUnderHalfItsSize) {
  void* const block = use(1000, first);
  EXPECT_NE(use(499, first), block);
  EXPECT_NE(use(1001, first), block);
}

TEST_F(EventPool, RequestsThatKeepGrowingLeaveFewBlocks) {
  for (std::size_t bytes = 1000; bytes <= 1000000; bytes += 1000) use(bytes, first);
  EXPECT_LE(pool.held(), 4 * mib);
}

TEST_F(EventPool, ARequestFitsWhereItsPowerOfTwoWouldNot) {
  use(5 * mib, first);
  emulator::settings().memory_limit = emulator::memory_in_use() + 6 * mib;
  EXPECT_NE(use(6 * mib, first), nullptr);
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
}

TEST_F(EventPool, ItFreesWhatAnotherLibrarysPoolLent) {
  void* foreign = nullptr;
  ASSERT_EQ(cudaMalloc(&foreign, 1000), cudaSuccess);
  pool.give_back(foreign, first.get());
  EXPECT_EQ(emulator::live_allocations(), live_before);
}

TEST_F(EventPool, AFailedRuntimeCallLeaksNothing) {
  for (std::size_t nth = 1; !emulator::failure_pending(); ++nth) {
    pool.trim();
    ASSERT_EQ(emulator::live_allocations(), live_before) << nth;
    emulator::fail_call(nth);
    for (const test::stream* stream : {&first, &first, &second}) use(1000, *stream);
  }
  emulator::fail_call(0);
  cudaGetLastError();
}

}  // namespace gpu_pools_test
