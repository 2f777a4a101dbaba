// build: emulated costly alone
// What `nvcc --default-stream per-thread` defines, and HIP's counterpart.
#define CUDA_API_PER_THREAD_DEFAULT_STREAM
#define HIP_API_PER_THREAD_DEFAULT_STREAM

#include <emulator.h>
#include <gtest/gtest.h>
#include <impel/device_vector.h>
#include <impel/execution_policy.h>
#include <impel/fill.h>

namespace per_thread_stream_test {

TEST(PerThreadStream, CallsAndVectorsWithNoStreamUseTheThreadsOwn) {
  emulator::reset_counts();
  impel::device_vector<int> items(3, 258);
  impel::fill(impel::device.on(nullptr), items.begin(), items.begin() + 1, 259);
  EXPECT_EQ(items[0] + items[1], 517);
  const emulator::counters own = emulator::counts(cudaStreamPerThread);
  EXPECT_EQ(own.launches, 2U);
  EXPECT_EQ(own.copies, 2U);
  EXPECT_EQ(own.waits, emulator::counts().waits);
}

}  // namespace per_thread_stream_test
