#include <atomic>
#include <thread>

#include "support.h"

namespace emulator_test {

class EmulatedStream : public fresh_device {
 protected:
  static cudaStream_t new_stream(unsigned flags = cudaStreamNonBlocking) {
    cudaStream_t stream = nullptr;
    EXPECT_EQ(cudaStreamCreateWithFlags(&stream, flags), cudaSuccess);
    return stream;
  }

  void append(int digit, cudaStream_t stream) { append_digit(log, digit, stream); }

  int* log = pinned_zeros(1);
};

TEST_F(EmulatedStream, WorkRunsOnlyWhenItsOwnStreamIsAwaited) {
  cudaStream_t first = new_stream();
  cudaStream_t second = new_stream();
  append(1, first);
  append(2, second);
  cudaStreamSynchronize(nullptr);
  EXPECT_EQ(*log, 0);
  cudaStreamSynchronize(second);
  EXPECT_EQ(*log, 2);
  EXPECT_EQ(emulator::pending(first), 1U);
  cudaStreamDestroy(first);
  cudaDeviceSynchronize();
  EXPECT_EQ(*log, 21);
}

TEST_F(EmulatedStream, TheLegacyStreamOrdersBlockingStreams) {
  cudaStream_t last = new_stream(cudaStreamDefault);
  append(1, cudaStreamPerThread);
  append(9, new_stream());
  append(2, nullptr);
  append(3, last);
  cudaStreamSynchronize(last);
  EXPECT_EQ(*log, 123);
}

TEST_F(EmulatedStream, AnEventCoversOnlyTheWorkBeforeIt) {
  cudaStream_t producer = new_stream();
  cudaStream_t consumer = new_stream();
  cudaEvent_t event = nullptr;
  cudaEventCreate(&event);
  append(1, producer);
  cudaEventRecord(event, producer);
  append(9, producer);
  cudaStreamWaitEvent(consumer, event);
  append(2, consumer);
  EXPECT_EQ(cudaEventQuery(event), cudaErrorNotReady);
  cudaStreamSynchronize(consumer);
  EXPECT_EQ(*log, 12);
  EXPECT_EQ(cudaEventQuery(event), cudaSuccess);
}

TEST_F(EmulatedStream, APollingLoopEnds) {
  append(1, nullptr);
  EXPECT_EQ(cudaStreamQuery(nullptr), cudaErrorNotReady);
  while (cudaStreamQuery(nullptr) == cudaErrorNotReady) continue;
  EXPECT_EQ(*log, 1);
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
}

TEST_F(EmulatedStream, CountsAreKeptPerStream) {
  cudaStream_t stream = new_stream();
  append(1, stream);
  append(2, stream);
  cudaStreamSynchronize(stream);
  EXPECT_EQ(emulator::counts(stream).launches, 2U);
  EXPECT_EQ(emulator::counts(stream).waits, 1U);
  EXPECT_EQ(emulator::counts(nullptr).launches, 0U);
  EXPECT_EQ(emulator::counts().device_waits, 0U);
}

TEST_F(EmulatedStream, HandlesAreReusedAndIdsAreNot) {
  const auto id_of = [](cudaStream_t stream) {
    unsigned long long id = 0;
    cudaStreamGetId(stream, &id);
    return id;
  };
  cudaStream_t stream = new_stream();
  const auto old_id = id_of(stream);
  const auto old_default_id = id_of(nullptr);
  cudaDeviceReset();
  EXPECT_EQ(cudaStreamSynchronize(stream), cudaErrorInvalidResourceHandle);
  EXPECT_EQ(new_stream(), stream);
  EXPECT_NE(id_of(stream), old_id);
  EXPECT_NE(id_of(nullptr), old_default_id);
}

TEST_F(EmulatedStream, TheChosenCallFailsAndDoesNothing) {
  emulator::fail_call(2, cudaErrorLaunchOutOfResources);
  for (int digit = 1; digit <= 3; ++digit) append(digit, nullptr);
  EXPECT_FALSE(emulator::failure_pending());
  EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
  EXPECT_EQ(*log, 13);
  EXPECT_EQ(cudaGetLastError(), cudaErrorLaunchOutOfResources);
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
}

TEST_F(EmulatedStream, OtherThreadsWorkWhileAHostFunctionBlocks) {
  static std::atomic<int> stage;
  stage = 0;
  const auto hold = [](void*) {
    for (stage = 1; stage != 2;) std::this_thread::yield();
  };
  cudaStream_t held = new_stream();
  cudaLaunchHostFunc(held, hold, nullptr);
  append(2, held);
  std::thread other([&] {
    while (stage != 1) std::this_thread::yield();
    append(1, cudaStreamPerThread);
    cudaStreamSynchronize(cudaStreamPerThread);
    stage = 2;
  });
  cudaStreamSynchronize(held);
  other.join();
  EXPECT_EQ(*log, 12);
}

}  // namespace emulator_test
