#include "support.h"

namespace emulator_test {

using EmulatedMemory = fresh_device;

int download(const int* place, cudaStream_t stream = nullptr) {
  int value = 0;
  EXPECT_EQ(cudaMemcpyAsync(&value, place, sizeof(int), cudaMemcpyDeviceToHost, stream),
            cudaSuccess);
  return value;
}

void write_in_kernel(int* place) {
  queue([=] { *place = 1; });
  cudaDeviceSynchronize();
}

TEST_F(EmulatedMemory, FreshMemoryIsPoisoned) { EXPECT_EQ(download(device_ints(3) + 2), poisoned); }

TEST_F(EmulatedMemory, HostCodeCannotTouchDeviceMemory) {
  int* place = device_ints(1);
  write_in_kernel(place);
  EXPECT_DEATH(*static_cast<volatile int*>(place) = 2, "host code touched device memory");
}

TEST_F(EmulatedMemory, WritesOutsideAnAllocationAreReported) {
  EXPECT_DEATH(write_in_kernel(device_ints(3) + 3), "past the end of an allocation");
  EXPECT_DEATH(write_in_kernel(device_ints(3) - 1), "before the start of an allocation");
  EXPECT_DEATH(write_in_kernel(device_ints(64) + 64), "outside any live allocation");
  int* freed = device_ints(1);
  cudaFree(freed);
  EXPECT_DEATH(write_in_kernel(freed), "outside any live allocation");
}

TEST_F(EmulatedMemory, BadCopiesAndFreesAreRefused) {
  int* two = device_ints(2);
  int three[3] = {};
  EXPECT_EQ(cudaMemcpy(two, three, sizeof(three), cudaMemcpyDefault), cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemcpy(two, three, 4, cudaMemcpyDeviceToHost), cudaErrorInvalidValue);
  EXPECT_EQ(cudaFree(two + 1), cudaErrorInvalidValue);
  EXPECT_EQ(cudaFreeHost(two), cudaErrorInvalidValue);
  EXPECT_EQ(cudaFree(two), cudaSuccess);
  EXPECT_EQ(cudaFree(two), cudaErrorInvalidValue);
}

TEST_F(EmulatedMemory, AnUploadReadsPageableMemoryAtOnceAndPinnedMemoryLater) {
  int* target = device_ints(2);
  int pageable = 0;
  int* pinned = pinned_zeros(1);
  cudaMemcpyAsync(target, &pageable, sizeof(int), cudaMemcpyHostToDevice);
  cudaMemcpyAsync(target + 1, pinned, sizeof(int), cudaMemcpyHostToDevice);
  pageable = *pinned = 1;
  EXPECT_EQ(emulator::counts().waits, 0U);
  EXPECT_EQ(download(target), 0);
  EXPECT_EQ(download(target + 1), 1);
}

TEST_F(EmulatedMemory, PointersTellTheirKind) {
  const auto type_of = [](const void* pointer) {
    cudaPointerAttributes attributes{};
    cudaPointerGetAttributes(&attributes, pointer);
    return attributes.type;
  };
  int* managed = nullptr;
  cudaMallocManaged(&managed, sizeof(int));
  EXPECT_EQ(type_of(managed), cudaMemoryTypeManaged);
  EXPECT_EQ(type_of(device_ints(9) + 8), cudaMemoryTypeDevice);
  EXPECT_EQ(type_of(pinned_zeros(1)), cudaMemoryTypeHost);
  EXPECT_EQ(type_of(&managed), cudaMemoryTypeUnregistered);
}

TEST_F(EmulatedMemory, APoolKeepsUpToItsThresholdFromOtherAllocations) {
  emulator::settings().memory_limit = 10000;
  cudaMemPool_t pool = nullptr;
  cudaDeviceGetDefaultMemPool(&pool, 0);
  std::uint64_t threshold = 6000;
  cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold);
  void* memory = nullptr;
  for (int reuse = 0; reuse < 2; ++reuse) {
    EXPECT_EQ(cudaMallocAsync(&memory, 8000, nullptr), cudaSuccess);
    cudaFreeAsync(memory, nullptr);
  }
  EXPECT_EQ(emulator::memory_in_use(), 8000U);
  cudaStreamSynchronize(nullptr);
  EXPECT_EQ(emulator::memory_in_use(), 6000U);
  EXPECT_EQ(cudaMalloc(&memory, 5000), cudaErrorMemoryAllocation);
  cudaMemPoolTrimTo(pool, 0);
  EXPECT_EQ(cudaMalloc(&memory, 5000), cudaSuccess);
}

TEST_F(EmulatedMemory, AResetFreesEverything) {
  device_ints(100);
  pinned_zeros(100);
  EXPECT_EQ(emulator::live_allocations(), 2U);
  cudaDeviceReset();
  EXPECT_EQ(emulator::live_allocations(), 0U);
  EXPECT_EQ(emulator::memory_in_use(), 0U);
}

TEST_F(EmulatedMemory, AKernelNeedsItsOwnDevicesStreamAndMemory) {
  emulator::settings().devices = 2;
  cudaStream_t far_stream = nullptr;
  cudaSetDevice(1);
  cudaStreamCreate(&far_stream);
  int* far_ints = device_ints(1);
  write_in_kernel(far_ints);
  cudaSetDevice(0);
  EXPECT_EQ(queue([] {}, far_stream), cudaErrorInvalidResourceHandle);
  EXPECT_DEATH(write_in_kernel(far_ints), "on another device");
}

}  // namespace emulator_test
