#include <set>
#include <thread>

#include "support.h"

namespace emulator_test {

class EmulatedGraph : public fresh_device {
 protected:
  EmulatedGraph() {
    cudaStreamCreate(&origin);
    cudaStreamCreateWithFlags(&side, cudaStreamNonBlocking);
    cudaEventCreate(&event);
  }

  void begin() {
    EXPECT_EQ(cudaStreamBeginCapture(origin, cudaStreamCaptureModeGlobal), cudaSuccess);
  }
  cudaError_t end() { return cudaStreamEndCapture(origin, &graph); }

  void order(cudaStream_t earlier, cudaStream_t later) {
    cudaEventRecord(event, earlier);
    cudaStreamWaitEvent(later, event);
  }

  /// The digits that one launch appends.
  int launched() {
    cudaGraphExec_t runnable = nullptr;
    cudaGraphInstantiate(&runnable, graph);
    *log = 0;
    EXPECT_EQ(cudaGraphLaunch(runnable, origin), cudaSuccess);
    cudaGraphExecDestroy(runnable);
    cudaStreamSynchronize(origin);
    return *log;
  }

  int* log = pinned_zeros(1);
  cudaStream_t origin = nullptr;
  cudaStream_t side = nullptr;
  cudaEvent_t event = nullptr;
  cudaGraph_t graph = nullptr;
};

TEST_F(EmulatedGraph, WorkRunsAtEachLaunchInAnyOrderThatItsEventsAllow) {
  begin();
  append_digit(log, 1, origin);
  order(origin, side);
  append_digit(log, 2, origin);
  append_digit(log, 3, side);
  order(side, origin);
  append_digit(log, 4, origin);
  ASSERT_EQ(end(), cudaSuccess);
  cudaDeviceSynchronize();
  EXPECT_EQ(*log, 0);
  std::set<int> seen;
  for (int turn = 0; turn < 40; ++turn) seen.insert(launched());
  EXPECT_EQ(seen, (std::set<int>{1234, 1324}));
}

TEST_F(EmulatedGraph, AForkMustBeJoined) {
  begin();
  order(origin, side);
  append_digit(log, 1, side);
  EXPECT_EQ(end(), cudaErrorStreamCaptureUnjoined);
}

TEST_F(EmulatedGraph, WaitsAllocationsAndTheLegacyStreamInvalidateACapture) {
  const auto expect_refusal = [&](cudaError_t error, auto call) {
    begin();
    EXPECT_EQ(call(), error);
    EXPECT_EQ(queue([] {}, origin), cudaErrorStreamCaptureInvalidated);
    EXPECT_EQ(end(), cudaErrorStreamCaptureInvalidated);
  };
  void* memory = nullptr;
  expect_refusal(cudaErrorStreamCaptureUnsupported, [&] { return cudaStreamSynchronize(origin); });
  expect_refusal(cudaErrorStreamCaptureUnsupported, [] { return cudaDeviceSynchronize(); });
  expect_refusal(cudaErrorStreamCaptureUnsupported, [&] { return cudaMalloc(&memory, 1); });
  expect_refusal(cudaErrorStreamCaptureImplicit, [] { return queue([] {}); });
  expect_refusal(cudaErrorCapturedEvent, [&] {
    cudaEventRecord(event, origin);
    return cudaEventQuery(event);
  });
}

TEST_F(EmulatedGraph, AnotherThreadMayReuseItsEventsOnlyOnceItHasEnded) {
  const auto record_elsewhere = [&] {
    std::thread([&] { EXPECT_EQ(cudaEventRecord(event, side), cudaSuccess); }).join();
  };
  begin();
  cudaEventRecord(event, origin);
  EXPECT_DEATH(record_elsewhere(), "another thread's capture");
  EXPECT_DEATH(std::thread([&] { cudaEventDestroy(event); }).join(), "another thread's capture");
  EXPECT_EQ(end(), cudaSuccess);
  record_elsewhere();
}

TEST_F(EmulatedGraph, ItsMemoryIsFreshAtEachLaunchAndGoesWithIt) {
  const std::size_t live = emulator::live_allocations();
  int* memory = nullptr;
  begin();
  cudaMallocAsync(&memory, sizeof(int), origin);
  queue([memory, seen = log] { *seen = std::exchange(*memory, 7); }, origin);
  cudaFreeAsync(memory, origin);
  ASSERT_EQ(end(), cudaSuccess);
  EXPECT_EQ(launched(), poisoned);
  EXPECT_EQ(launched(), poisoned);
  cudaGraphDestroy(graph);
  EXPECT_EQ(emulator::live_allocations(), live);
}

}  // namespace emulator_test
