// What the emulator's own tests share. They run on whichever front the build selects.
#pragma once

#include <emulator.h>
#include <emulator/device.h>
#include <emulator/launch.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

namespace emulator_test {

/// Gives each test a fresh device.
class fresh_device : public testing::Test {
  void SetUp() override { emulator::reset_counts(); }
  void TearDown() override { cudaDeviceReset(); }

  emulator::saved_settings usual_;
};

inline int* device_ints(std::size_t count) {
  int* ints = nullptr;
  EXPECT_EQ(cudaMalloc(&ints, count * sizeof(int)), cudaSuccess);
  return ints;
}

inline int* pinned_zeros(std::size_t count) {
  int* ints = nullptr;
  EXPECT_EQ(cudaMallocHost(&ints, count * sizeof(int)), cudaSuccess);
  std::fill_n(ints, count, 0);
  return ints;
}

inline int* shared_ints() { return static_cast<int*>(emulator::dynamic_shared_memory()); }

inline constexpr int poisoned = static_cast<int>(0x01010101U * emulator::poison);

template <class Kernel>
cudaError_t queue(Kernel kernel, cudaStream_t stream = nullptr, dim3 blocks = 1, dim3 threads = 1,
                  std::size_t shared_bytes = 0) {
  return emulator::detail::launch({blocks, threads, shared_bytes, stream}, nullptr, kernel);
}

/// Queues a kernel that appends a decimal digit to `*log`.
inline void append_digit(int* log, int digit, cudaStream_t stream) {
  queue([=] { *log = *log * 10 + digit; }, stream);
}

/// Runs `kernel(thread)` with one shared int per thread, and returns each thread's result.
template <class Kernel>
std::vector<int> results(unsigned blocks, unsigned threads, Kernel kernel) {
  int* out = pinned_zeros(blocks * threads);
  const auto record = [=] {
    out[blockIdx.x * threads + threadIdx.x] = kernel(static_cast<int>(threadIdx.x));
  };
  EXPECT_EQ(queue(record, nullptr, blocks, threads, threads * sizeof(int)), cudaSuccess);
  EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
  return {out, out + blocks * threads};
}

template <class Rule>
std::vector<int> tabulated(int count, Rule rule) {
  std::vector<int> values(static_cast<std::size_t>(count));
  int position = 0;
  for (int& value : values) value = rule(position++);
  return values;
}

}  // namespace emulator_test
