#include <cuda_pipeline_primitives.h>

#include <algorithm>

#include "support.h"

namespace emulator_test {

using EmulatedKernel = fresh_device;

int read_far_thread(int thread, bool with_barrier) {
  shared_ints()[thread] = thread;
  if (with_barrier) __syncthreads();
  return shared_ints()[127 - thread];
}

TEST_F(EmulatedKernel, ThreadsSeeEachOtherOnlyAcrossABarrier) {
  const auto expected = tabulated(128, [](int i) { return 127 - i; });
  EXPECT_EQ(results(1, 128, [](int i) { return read_far_thread(i, true); }), expected);
  const auto raced = results(1, 128, [](int i) { return read_far_thread(i, false); });
  EXPECT_NE(std::find(raced.begin(), raced.end(), poisoned), raced.end());
}

TEST_F(EmulatedKernel, TheSeedFixesTheOrderOfThreads) {
  const auto order = [](std::uint64_t seed) {
    emulator::seed(seed);
    int* next = pinned_zeros(1);
    return results(4, 64, [=](int) { return atomicAdd(next, 1); });
  };
  EXPECT_EQ(order(5), order(5));
  EXPECT_NE(order(5), order(6));
}

TEST_F(EmulatedKernel, EveryCellOfAGridInThreeDimensionsRunsOnce) {
  int* hits = pinned_zeros(288);
  const auto count = [=] {
    const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    ++hits[block * 24 + (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x];
  };
  queue(count, nullptr, {2, 3, 2}, {4, 3, 2});
  cudaDeviceSynchronize();
  EXPECT_EQ(std::count(hits, hits + 288, 1), 288);
}

TEST_F(EmulatedKernel, ABlockCanWaitForTheOneBeforeItAndSometimesMust) {
  int* done = pinned_zeros(100);
  const auto waited = results(100, 1, [=](int) {
    int pauses = 0;
    for (; blockIdx.x > 0 && done[blockIdx.x - 1] == 0; ++pauses) __nanosleep(1);
    done[blockIdx.x] = 1;
    return pauses;
  });
  EXPECT_GT(*std::max_element(waited.begin(), waited.end()), 0);
}

TEST_F(EmulatedKernel, BlocksWithStaticSharedMemoryTakeTurns) {
  const auto seen = results(20, 64, [](int i) {
    __shared__ unsigned owner;
    if (i == 0) owner = blockIdx.x;
    __syncthreads();
    return static_cast<int>(owner);
  });
  EXPECT_EQ(seen, tabulated(20 * 64, [](int i) { return i / 64; }));
}

TEST_F(EmulatedKernel, BarriersCountVotes) {
  const auto votes = results(1, 70, [](int i) {
    const int count = __syncthreads_count(i % 2);
    const int any = __syncthreads_or(i == 69);
    return count * 100 + any * 10 + __syncthreads_and(i != 3);
  });
  EXPECT_EQ(votes, std::vector<int>(70, 3510));
}

TEST_F(EmulatedKernel, ShufflesStayInTheirSegment) {
  EXPECT_EQ(results(1, 64, [](int i) { return __shfl_sync(~0U, i, 3, 8); }),
            tabulated(64, [](int i) { return i / 8 * 8 + 3; }));
  EXPECT_EQ(results(1, 64, [](int i) { return __shfl_up_sync(~0U, i, 2); }),
            tabulated(64, [](int i) { return i % 32 < 2 ? i : i - 2; }));
  EXPECT_EQ(results(1, 64, [](int i) { return __shfl_down_sync(~0U, i, 5, 16); }),
            tabulated(64, [](int i) { return i % 16 > 10 ? i : i + 5; }));
  EXPECT_EQ(results(1, 64, [](int i) { return __shfl_xor_sync(~0U, i, 17); }),
            tabulated(64, [](int i) { return i ^ 17; }));
}

TEST_F(EmulatedKernel, VotesAndMatchesCoverTheLanesOfTheirMask) {
  const auto ballots = results(1, 32, [](int i) {
    return static_cast<int>(__ballot_sync(i < 8 ? 0xFFU : ~0xFFU, i % 7 == 0));
  });
  EXPECT_EQ(ballots, tabulated(32, [](int i) { return i < 8 ? 0x81 : 0x10204000; }));
  EXPECT_EQ(results(1, 16, [](int i) { return static_cast<int>(__match_any_sync(~0U, i / 4)); }),
            tabulated(16, [](int i) { return 0xF << (i / 4 * 4); }));
}

TEST_F(EmulatedKernel, AnAsynchronousCopyLandsWhenItsBatchIsAwaited) {
  int* source = pinned_zeros(1);
  int* seen = pinned_zeros(3);
  *source = 7;
  const auto stage = [=] {
    for (int batch = 0; batch < 2; ++batch) {
      __pipeline_memcpy_async(shared_ints() + batch, source, sizeof(int));
      __pipeline_commit();
    }
    __pipeline_wait_prior(1);
    std::copy_n(shared_ints(), 2, seen);
    __pipeline_wait_prior(0);
    seen[2] = shared_ints()[1];
  };
  queue(stage, nullptr, 1, 1, 8);
  cudaDeviceSynchronize();
  EXPECT_EQ(std::vector<int>(seen, seen + 3), (std::vector<int>{7, poisoned, 7}));
}

__global__ void store(int* place, long value) { *place = static_cast<int>(value); }

TEST_F(EmulatedKernel, LargeSharedMemoryNeedsTheOptIn) {
  int* place = pinned_zeros(1);
  const cudaLaunchConfig_t config{1, 1, 50000, nullptr, nullptr, 0};
  EXPECT_EQ(cudaLaunchKernelEx(&config, store, place, 4), cudaErrorInvalidValue);
  const auto attribute = cudaFuncAttributeMaxDynamicSharedMemorySize;
  EXPECT_EQ(cudaFuncSetAttribute(store, attribute, 1 << 18), cudaErrorInvalidValue);
  EXPECT_EQ(cudaFuncSetAttribute(store, attribute, 50000), cudaSuccess);
  EXPECT_EQ(cudaLaunchKernelEx(&config, store, place, 5), cudaSuccess);
  cudaDeviceSynchronize();
  EXPECT_EQ(*place, 5);
}

TEST_F(EmulatedKernel, LaunchesPastTheLimitsAreRefused) {
  EXPECT_EQ(queue([] {}, nullptr, 0, 1), cudaErrorInvalidConfiguration);
  EXPECT_EQ(queue([] {}, nullptr, 1, 1025), cudaErrorInvalidConfiguration);
  struct huge {
    char bytes[4097];
  };
  const cudaLaunchConfig_t config{1, 1, 0, nullptr, nullptr, 0};
  EXPECT_EQ(cudaLaunchKernelEx(
                &config, +[](huge) {}, huge{}),
            cudaErrorInvalidValue);
  EXPECT_EQ(emulator::counts().launches, 0U);
}

TEST_F(EmulatedKernel, ATrapFailsEveryCallUntilAReset) {
  const auto trap = [] {
    __syncthreads();
    __trap();
  };
  queue(trap, nullptr, 20, 64);
  EXPECT_EQ(cudaDeviceSynchronize(), cudaErrorLaunchFailure);
  EXPECT_EQ(queue([] {}), cudaErrorLaunchFailure);
  cudaDeviceReset();
  EXPECT_EQ(results(1, 2, [](int i) { return i; }), (std::vector<int>{0, 1}));
}

TEST_F(EmulatedKernel, ABarrierThatSomeThreadsSkipIsReported) {
  const auto skip = [](int i) { return i < 10 ? __syncthreads_or(1) : 0; };
  EXPECT_DEATH(results(1, 64, skip), "barrier divergence");
}

TEST_F(EmulatedKernel, AWaveOperationThatSomeLanesSkipIsReported) {
  const auto skip = [](int i) {
    if (i < 10) __syncwarp();
    return __syncthreads_or(1);
  };
  EXPECT_DEATH(results(1, 32, skip), "deadlock: a wave operation");
}

TEST_F(EmulatedKernel, WaitingForABlockThatCannotStartIsReported) {
  emulator::settings().spin_seconds = 0.01;
  int* last_ran = pinned_zeros(1);
  const auto wait_for_last = [=](int) {
    if (blockIdx.x == 99) *last_ran = 1;
    while (atomicAdd(last_ran, 0) == 0) continue;
    return 0;
  };
  EXPECT_DEATH(results(100, 1, wait_for_last), "deadlock: threads spin");
}

TEST_F(EmulatedKernel, MisusedSharedMemoryIsReported) {
  EXPECT_DEATH(results(1, 8, [](int i) { return shared_ints()[i + 1] = 0; }),
               "past the end of shared memory");
  int* source = device_ints(8);
  const auto misaligned = [=](int) {
    __pipeline_memcpy_async(shared_ints(), source + 1, 16);
    return 0;
  };
  EXPECT_DEATH(results(1, 8, misaligned), "must be aligned");
}

}  // namespace emulator_test
