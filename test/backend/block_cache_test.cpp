// build: gpu
// The reuse of vectors' memory.
#include <impel/device_malloc.h>
#include <impel/fill.h>
#include <impel/scratch_pool.h>
#include <impel/stream_vector.h>
#include <impel/universal_vector.h>

#include <cstdlib>
#include <thread>
#include <vector>

#include "support/stream.h"
#include "support/support.h"

namespace block_cache_test {

using bytes = test::vector<char>;
constexpr std::size_t mib = std::size_t{1} << 20;

class BlockCache : public testing::Test {
 protected:
  BlockCache() { pool.trim(); }
  ~BlockCache() override {
    pool.set_limit(pool.no_limit);
    pool.trim();
  }

  /// Makes and frees a vector, and returns where it was.
  static const void* leave_block(std::size_t n) { return bytes(n, impel::no_init).data().get(); }

  impel::scratch_pool<impel::system::IMPEL_DEVICE_NAMESPACE::par_t> pool{impel::device};
};

TEST_F(BlockCache, AFreedBlockServesTheNextVectorWhichIsStillZeroed) {
  const void* const freed = bytes(1000, 7).data().get();
  EXPECT_EQ(pool.held(), 1000U);
  EXPECT_EQ(pool.in_use(), 0U);
  const bytes next(1000);
  EXPECT_EQ(next.data().get(), freed);
  EXPECT_EQ(pool.held(), 0U);
  EXPECT_TRUE(test::same(next, std::vector<char>(1000)));
}

TEST_F(BlockCache, ABlockServesOnlyAVectorThatNearlyFillsItAndKeepsItsOwnSize) {
  leave_block(mib);
  const bytes longer(mib + 1, impel::no_init);
  const bytes far_shorter(mib * 3 / 4, impel::no_init);
  EXPECT_EQ(pool.held(), mib);
  {
    const bytes shorter(mib - mib / 10, impel::no_init);
    EXPECT_EQ(pool.held(), 0U);
  }
  EXPECT_EQ(pool.held(), mib);
}

TEST_F(BlockCache, AnOverAlignedVectorsBlockIsKeptFromItsTrueStart) {
  struct alignas(1024) page {
    char first;
  };
  for (int round = 0; round < 2; ++round) {
    const test::vector<page> pages(3, impel::no_init);
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(pages.data().get()) % 1024, 0U);
    EXPECT_EQ(pool.held(), 0U);
  }
  EXPECT_EQ(pool.held(), 4096U);
}

TEST_F(BlockCache, WhatMallocGaveGoesStraightBack) {
  impel::device_free(impel::device_malloc(1000));
  EXPECT_EQ(pool.held(), 0U);
}

TEST_F(BlockCache, FreeingWaitsForEveryStream) {
  const test::stream other;
  constexpr std::size_t n = IMPEL_NVCC ? 64 * mib : 1000;
  {
    bytes items(n, impel::no_init);
    for (char value = 1; value < 50; ++value)
      impel::fill(other.nosync(), items.begin(), items.end(), value);
  }
  EXPECT_EQ(pool.held(), n);
  EXPECT_EQ(IMPEL_GPU(StreamQuery)(other.get()), IMPEL_GPU(Success));
}

TEST_F(BlockCache, FreeingLeavesAnotherThreadsCaptureValid) {
  const test::stream other;
  IMPEL_GPU(Graph_t) graph = nullptr;
  ASSERT_EQ(IMPEL_GPU(StreamBeginCapture)(other.get(), IMPEL_GPU(StreamCaptureModeThreadLocal)),
            IMPEL_GPU(Success));
  std::thread([] { leave_block(1000); }).join();
  ASSERT_EQ(IMPEL_GPU(StreamEndCapture)(other.get(), &graph), IMPEL_GPU(Success));
  EXPECT_EQ(IMPEL_GPU(GraphDestroy)(graph), IMPEL_GPU(Success));
  EXPECT_EQ(pool.held(), 1000U);
}

TEST_F(BlockCache, IdleBlocksTakeAnEighthOfThePoolsLimitAtMost) {
  leave_block(mib);
  pool.set_limit(4 * mib);
  EXPECT_EQ(pool.held(), 0U);
  leave_block(mib);
  leave_block(mib / 2);
  leave_block(mib / 4);
  EXPECT_EQ(pool.held(), mib / 4);
}

TEST_F(BlockCache, ThreadsNeverShareABlock) {
  const auto work = [](char mark) {
    for (std::size_t round = 0; round < 100; ++round) {
      const std::vector<char> expected(100 + round % 3 * round, mark);
      const bytes items = expected;
      std::this_thread::yield();
      ASSERT_TRUE(test::same(items, expected));
    }
  };
  std::thread threads[] = {std::thread(work, 1), std::thread(work, 2), std::thread(work, 3)};
  for (std::thread& each : threads) each.join();
}

#if defined(IMPEL_EMULATED_CUDA) || defined(IMPEL_EMULATED_HIP)

TEST_F(BlockCache, IdleBlocksTakeAHundredthOfTheDeviceAtMostAndTheOldestGoesFirst) {
  const std::size_t share = emulator::settings().memory_limit / 100;
  const std::size_t before = emulator::memory_in_use();
  leave_block(share + 1);
  EXPECT_EQ(pool.held(), 0U);
  const std::size_t half = share / (4 * mib) * (2 * mib);
  leave_block(half);
  leave_block(half / 2);
  const void* const newest = leave_block(half * 3 / 4);
  EXPECT_LE(emulator::memory_in_use() - before, share);
  EXPECT_LT(pool.held(), half * 3 / 2);
  EXPECT_EQ(leave_block(half * 3 / 4), newest);
  pool.trim();
  EXPECT_EQ(emulator::memory_in_use(), before);
}

TEST_F(BlockCache, IdleBlocksGoBackBeforeAnyAllocationFails) {
  const auto fits_in_a_blocks_room = [&](auto allocate) {
    leave_block(4 * mib);
    const emulator::saved_settings usual;
    emulator::settings().memory_limit = emulator::memory_in_use();
    EXPECT_NO_THROW(allocate());
    pool.trim();
  };
  fits_in_a_blocks_room([] { bytes(mib, impel::no_init); });
  fits_in_a_blocks_room([] { impel::device_free(impel::device_malloc(mib)); });
  fits_in_a_blocks_room([] { impel::universal_vector<char>(mib, impel::no_init); });
  fits_in_a_blocks_room([] { impel::stream_vector<char>(mib, impel::no_init); });
}

TEST_F(BlockCache, ABlockServesNoOtherDevice) {
  const emulator::saved_settings usual;
  emulator::settings().devices = 2;
  const void* const near = leave_block(1000);
  cudaSetDevice(1);
  {
    const bytes far(1000);
    EXPECT_NE(far.data().get(), near);
    cudaSetDevice(0);
  }
  EXPECT_EQ(pool.held(), 1000U);
  EXPECT_EQ(leave_block(1000), near);
}

// In a child process, since a reset takes every other test's memory too.
TEST_F(BlockCache, NoBlockOutlivesAReset) {
  const auto reset_between = [&] {
    leave_block(1000);
    {
      const bytes lost(2000);
      cudaDeviceReset();
    }
    const bool is_empty = pool.held() == 0;
    std::_Exit(is_empty && bytes(1000, 1)[999] == 1 && bytes(2000, 2)[1999] == 2 ? 0 : 1);
  };
  EXPECT_EXIT(reset_between(), testing::ExitedWithCode(0), "");
}

#endif

}  // namespace block_cache_test
