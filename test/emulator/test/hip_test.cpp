#include <hip/hip_bfloat16.h>
#include <hip/hip_fp16.h>

#include "support.h"

namespace emulator_test {

using EmulatedHip = fresh_device;

template <class T>
__global__ void store_shared(T* place, T value) {
  HIP_DYNAMIC_SHARED(T, staged)
  *place = *staged = value;
}

TEST_F(EmulatedHip, ALaunchDeducesItsKernelAndReportsThroughTheLastError) {
  int* place = pinned_zeros(1);
  hipLaunchKernelGGL(store_shared, 1, 1, 1 << 16, nullptr, place, 3);
  EXPECT_EQ(hipGetLastError(), hipSuccess);
  hipLaunchKernelGGL(store_shared, 1, 1, (1 << 16) + 1, nullptr, place, 4);
  EXPECT_EQ(hipGetLastError(), hipErrorInvalidValue);
  hipLaunchKernelGGL(store_shared, 1U << 24, 256, 4, nullptr, place, 5);
  EXPECT_EQ(hipGetLastError(), hipErrorInvalidConfiguration);
  hipDeviceSynchronize();
  EXPECT_EQ(*place, 3);
}

TEST_F(EmulatedHip, WavesHaveTheSizeThatTheDeviceReports) {
  hipDeviceProp_t device{};
  hipGetDeviceProperties(&device, 0);
  EXPECT_EQ(results(1, 128, [](int) { return __popcll(__ballot(1)); }),
            std::vector<int>(128, device.warpSize));
}

TEST_F(EmulatedHip, LanesInAnotherBranchAreInactive) {
  const auto active = results(1, warpSize, [](int i) {
    const int lanes = i < 5 ? __popcll(__ballot(1)) : 5;
    __syncthreads();
    return lanes;
  });
  EXPECT_EQ(active, std::vector<int>(warpSize, 5));
}

TEST_F(EmulatedHip, PairsOfLanesCanSwapWhileOthersGoOn) {
  const auto swap_some = [](int i) { return __shfl_xor(i % 4 < 2 ? __shfl_xor(i, 1) : i, 2); };
  EXPECT_EQ(results(1, 64, swap_some),
            tabulated(64, [](int i) { return i ^ (i % 4 < 2 ? 2 : 3); }));
}

TEST_F(EmulatedHip, ARowShiftGivesPoisonWhereHardwareGivesAnything) {
  const auto shift = [](int i) { return __builtin_amdgcn_mov_dpp(i, 0x112, 0xF, 0xF, false); };
  EXPECT_EQ(results(1, 64, shift),
            tabulated(64, [](int i) { return i % 16 < 2 ? poisoned : i - 2; }));
}

TEST_F(EmulatedHip, AnUpdateKeepsTheOldValueOfALaneWithNoSource) {
  const auto shift = [](int i) {
    return __builtin_amdgcn_update_dpp(-1, i, 0x101, 0xF, 0xF, false);
  };
  EXPECT_EQ(results(1, 64, shift), tabulated(64, [](int i) { return i % 16 < 15 ? i + 1 : -1; }));
}

TEST_F(EmulatedHip, RotationsGiveEveryLaneASource) {
  const auto row = [](int i) { return __builtin_amdgcn_mov_dpp(i, 0x124, 0xF, 0xF, false); };
  EXPECT_EQ(results(1, 64, row), tabulated(64, [](int i) { return i + (i % 16 < 4 ? 12 : -4); }));
  const auto wave = [](int i) { return __builtin_amdgcn_mov_dpp(i, 0x134, 0xF, 0xF, false); };
  EXPECT_EQ(results(1, warpSize, wave),
            tabulated(warpSize, [](int i) { return (i + 1) % warpSize; }));
}

__global__ void wait_for_earlier_blocks(int* done) {
  while (atomicAdd(done, 0) < static_cast<int>(blockIdx.x)) {
  }
  atomicAdd(done, 1);
}

TEST_F(EmulatedHip, ALookBackByBlockIndexHangsOnceBlocksStartOutOfOrder) {
  const auto blocks_done = [] {
    int* done = pinned_zeros(1);
    hipLaunchKernelGGL(wait_for_earlier_blocks, 20, 1, 0, nullptr, done);
    hipDeviceSynchronize();
    return *done;
  };
  EXPECT_EQ(blocks_done(), 20);
  const emulator::saved_settings saved;
  emulator::settings().starts_blocks_in_order = false;
  emulator::settings().spin_seconds = 0.05;
  EXPECT_DEATH(blocks_done(), "deadlock");
}

TEST_F(EmulatedHip, ShortFloatsHaveTheStandardBits) {
  using emulator::detail::bits_of;
  EXPECT_EQ(bits_of(__half(-1.5F)), 0xBE00U);
  EXPECT_EQ(bits_of(__half(65504.0F)), 0x7BFFU);
  EXPECT_EQ(bits_of(__half(65520.0F)), 0x7C00U);
  EXPECT_EQ(bits_of(__half(0x1p-24F)), 1U);
  EXPECT_EQ(bits_of(hip_bfloat16(-1.5F)), 0xBFC0U);
  EXPECT_EQ(__half2float(2049.0F), 2048.0F);
  EXPECT_EQ(static_cast<float>(hip_bfloat16(0x1.02p100F)), 0x1.02p100F);
  EXPECT_TRUE(std::isnan(__half2float(NAN)));
}

}  // namespace emulator_test
