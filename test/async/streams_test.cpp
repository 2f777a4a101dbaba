// What a GPU adds to futures: streams, dropped work and graphs.
// build: gpu
#include <impel/async/algorithms.h>
#include <impel/scratch_pool.h>
#include <impel/workspace.h>

#include <cstdlib>
#include <functional>
#include <stdexcept>
#include <thread>

#include "../../examples/pipelines/stream.h"
#include "support/support.h"
#include "support/thrown.h"

namespace async_streams_test {

namespace async = impel::async;
using example::graph;
using example::stream;

template <class Policy>
async::future<int> sum_of(const Policy& policy, test::vector<int>& items) {
  return async::reduce(policy, items.begin(), items.end());
}

TEST(AsyncStreams, AfterAndFuturesOrderWorkAcrossStreams) {
  const stream one;
  const stream two;
  const stream three;
  test::vector<int> items(5000);
  test::vector<int> out(2);
  const auto filled = async::fill(one.policy(), items.begin(), items.end(), 3);
  const auto sum = sum_of(two.policy().after(filled), items);
  async::fill(three.policy(), out.begin(), out.end(), sum).wait();
  EXPECT_TRUE(test::same(out, {15000, 15000}));
}

TEST(AsyncStreams, ADroppedResultLastsWhileWorkStillReadsIt) {
  const stream slow;
  const stream busy;
  auto items = test::to_device({1, 2, 3});
  auto others = test::to_device({40});
  test::vector<int> out(1);
  async::fill(slow.policy(), out.begin(), out.end(), sum_of(slow.policy(), items));
  for (int k = 0; k < 300; ++k) {
    sum_of(busy.policy(), others);
    busy.wait();
  }
  slow.wait();
  EXPECT_TRUE(test::same(out, {6}));
}

TEST(AsyncStreams, AGraphKeepsItsResultsAndReplaysOnNewData) {
  const stream main;
  const stream side;
  test::vector<int> items(5000);
  test::vector<int> out(1);
  const graph total(main, [&] {
    const auto start = async::fill(main.policy(), out.begin(), out.end(), 0);
    const auto sum = sum_of(side.policy().after(start), items);
    async::fill(main.policy(), out.begin(), out.end(), sum);
    EXPECT_THROW(sum.get(), std::logic_error);
  });
  for (const int value : {1, 7}) {
    impel::fill(items.begin(), items.end(), value);
    const auto other = async::reduce(side.policy(), items.begin(), items.begin() + 1);
    total.launch();
    main.wait();
    EXPECT_TRUE(test::same(out, {5000 * value}));
    EXPECT_EQ(other.get(), value);
  }
}

TEST(AsyncStreams, OtherThreadsMakeCallsWhileOneCaptures) {
  const stream captured;
  const stream plain;
  auto items = test::to_device({1, 2, 3});
  test::vector<int> out(1);
  EXPECT_EQ(sum_of(plain.policy(), items).get(), 6);
  const graph total(captured, [&] {
    auto stored =
        async::fill_n(captured.policy(), out.begin(), 1, sum_of(captured.policy(), items));
    std::thread([&] {
      if (IMPEL_HAS_CUDA) stored = {};
      auto mode = EXAMPLE_GPU(StreamCaptureModeThreadLocal);
      example::require(EXAMPLE_GPU(ThreadExchangeStreamCaptureMode)(&mode));
      EXPECT_EQ(sum_of(plain.policy(), items).get(), 6);
    }).join();
  });
  total.launch();
  captured.wait();
  EXPECT_TRUE(test::same(out, {6}));
}

#if IMPEL_HAS_CUDA

TEST(AsyncStreams, TrimGivesBackTheScratchOfAGraphThatIsGone) {
  const stream queue;
  test::vector<int> items(test::is_card ? 1 << 26 : 1 << 15);
  const auto sort = [&] { impel::sort(queue.policy(), items.begin(), items.end()); };
  const auto free_after_trim = [] {
    impel::scratch_pool(impel::device).trim();
    std::size_t free_bytes = 0;
    std::size_t total_bytes = 0;
    example::require(cudaMemGetInfo(&free_bytes, &total_bytes));
    return free_bytes;
  };
  sort();
  const std::size_t before = free_after_trim();
  graph(queue, sort).launch();
  queue.wait();
  EXPECT_GT(free_after_trim() + items.size() * sizeof(int) / 2, before);
}

#endif

TEST(AsyncStreams, ACallThatMustWaitNamesItsAsynchronousFormInACapture) {
  const stream queue;
  test::vector<int> items(3);
  const auto capture = [&](const std::function<void()>& calls) { graph(queue, calls).launch(); };
  EXPECT_TRUE(test::throws_saying<std::logic_error>({"reduce must wait", "impel::async::"}, [&] {
    capture([&] { impel::reduce(queue.policy(), items.begin(), items.end()); });
  }));

  int pageable[3];
  EXPECT_THROW(capture([&] { async::copy_n(queue.policy(), items.begin(), 3, +pageable); }),
               std::logic_error);
  EXPECT_EQ(sum_of(queue.policy(), items).get(), 0);
}

#if defined(IMPEL_EMULATED_CUDA) || defined(IMPEL_EMULATED_HIP)

TEST(AsyncStreams, DroppingAFutureWaitsUnlessThePolicyIsNosync) {
  const stream queue;
  test::vector<int> items(3);
  sum_of(queue.policy(), items);
  EXPECT_GT(emulator::pending(queue.handle()), 0U);
  {
    const auto held = sum_of(impel::device.on(queue.handle()), items);
    EXPECT_GT(emulator::pending(queue.handle()), 0U);
  }
  EXPECT_EQ(emulator::pending(queue.handle()), 0U);
}

TEST(AsyncStreams, AWorkspaceServesAChainOfCalls) {
  const stream queue;
  test::vector<int> items(50000, 1);
  const auto job = [&](const auto& policy) {
    return async::reduce(policy, items.begin(), async::at_most(sum_of(policy, items), 40000));
  };
  EXPECT_EQ(job(queue.policy()).get(), 40000);
  impel::workspace space(queue.policy(), impel::workspace_size(queue.policy(), job));
  emulator::reset_counts();
  const auto sum = job(queue.policy()(space));
  EXPECT_EQ(emulator::counts().allocations + emulator::counts().waits, 0U);
  EXPECT_EQ(sum.get(), 40000);

  impel::workspace none(queue.policy(), 0);
  EXPECT_THROW(job(queue.policy()(none)).get(), std::bad_alloc);
}

TEST(AsyncStreams, DroppedFuturesDoNotPileUp) {
  const stream queue;
  test::vector<int> items(3);
  const auto allocations_after = [&](int calls) {
    for (int k = 0; k < calls; ++k) {
      sum_of(queue.policy(), items);
      queue.wait();
    }
    return emulator::live_allocations();
  };
  const std::size_t settled = allocations_after(100);
  EXPECT_EQ(allocations_after(1000), settled);
}

#if IMPEL_HAS_CUDA

TEST(AsyncStreams, TheResultsOfGraphsThatAreGoneDoNotPileUp) {
  const stream queue;
  test::vector<int> items(3);
  const auto allocations_after = [&](int graphs) {
    for (int k = 0; k < graphs; ++k) graph(queue, [&] { sum_of(queue.policy(), items); });
    return emulator::live_allocations();
  };
  const std::size_t settled = allocations_after(10);
  EXPECT_EQ(allocations_after(600), settled);
}

#endif

// In a child process, since a reset takes every other test's memory too.
TEST(AsyncStreams, FuturesWorkAfterADeviceReset) {
  const auto sum_around_resets = [] {
    int total = 0;
    for (int turn = 0; turn < 2; ++turn) {
      example::require(EXAMPLE_GPU(DeviceReset)());
      const stream queue;
      auto items = test::to_device({1, 2, 3});
      total += sum_of(queue.policy(), items).get();
    }
    std::_Exit(total);
  };
  EXPECT_EXIT(sum_around_resets(), testing::ExitedWithCode(12), "");
}

TEST(AsyncStreams, EachRuntimeFailureArrivesAtGetOrIsHarmless) {
  const stream queue;
  auto items = test::to_device({1, 2, 3});
  std::size_t failures = 0;
  for (std::size_t nth = 1; nth == 1 || !emulator::failure_pending(); ++nth) {
    emulator::fail_call(nth);
    const auto sum = sum_of(queue.policy(), items);
    try {
      EXPECT_EQ(sum.get(), 6);
    } catch (const impel::system_error&) {
      ++failures;
    }
  }
  emulator::fail_call(0);
  queue.wait();
  EXPECT_GE(failures, 3U);
  EXPECT_EQ(sum_of(queue.policy(), items).get(), 6);
}

#endif

}  // namespace async_streams_test
