// A stream of the test's own, and graphs captured on it. For GPU configurations only.
#pragma once

#include <gtest/gtest.h>
#include <impel/device_vector.h>
#include <impel/execution_policy.h>

namespace test {

/// A length at which a sort takes scratch. rocPRIM's always does, and is slow in the emulator.
inline constexpr std::size_t sort_with_scratch = IMPEL_HAS_HIP ? 1001 : 20001;

/// It is not ordered with the default stream, so work that strays there is not waited for.
class stream {
 public:
  using handle_t = IMPEL_GPU(Stream_t);

  stream() {
    expect_success(IMPEL_GPU(StreamCreateWithFlags)(&handle_, IMPEL_GPU(StreamNonBlocking)));
  }
  stream(const stream&) = delete;
  stream& operator=(const stream&) = delete;
  ~stream() { expect_success(IMPEL_GPU(StreamDestroy)(handle_)); }

  handle_t get() const { return handle_; }
  auto par() const { return impel::device.on(handle_); }
  auto nosync() const { return impel::system::IMPEL_DEVICE_NAMESPACE::par_nosync.on(handle_); }
  void wait() const { expect_success(IMPEL_GPU(StreamSynchronize)(handle_)); }

  /// Captures `work`. Then, `times` times, calls `before`, launches the graph and calls `after`.
  template <class Work, class Before, class After>
  void replay(int times, Work work, Before before, After after) const {
    IMPEL_GPU(Graph_t) graph = nullptr;
    IMPEL_GPU(GraphExec_t) runnable = nullptr;
    expect_success(IMPEL_GPU(StreamBeginCapture)(handle_, IMPEL_GPU(StreamCaptureModeGlobal)));
    EXPECT_NO_THROW(work());
    ASSERT_EQ(IMPEL_GPU(StreamEndCapture)(handle_, &graph), IMPEL_GPU(Success));
    ASSERT_EQ(IMPEL_GPU(GraphInstantiateWithFlags)(&runnable, graph, 0), IMPEL_GPU(Success));
    expect_success(IMPEL_GPU(GraphDestroy)(graph));
    for (int turn = 0; turn < times; ++turn) {
      before();
      expect_success(IMPEL_GPU(GraphLaunch)(runnable, handle_));
      wait();
      after();
    }
    expect_success(IMPEL_GPU(GraphExecDestroy)(runnable));
  }

 private:
  static void expect_success(IMPEL_GPU(Error_t) status) { EXPECT_EQ(status, IMPEL_GPU(Success)); }

  handle_t handle_ = nullptr;
};

}  // namespace test
