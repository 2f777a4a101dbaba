// build: gpu
// Captures, host threads and their streams, on a card or in the emulator.
#include <impel/for_each.h>
#include <impel/reduce.h>
#include <impel/sort.h>
#include <impel/stream_vector.h>
#include <impel/universal_vector.h>
#include <impel/workspace.h>

#include <algorithm>
#include <thread>
#include <vector>

#include "support/stream.h"
#include "support/support.h"
#include "support/thrown.h"

namespace gpu_context_test {

using pinned_ints = impel::universal_host_pinned_vector<int>;

/// Too large to be a kernel's argument.
struct add_entry {
  int table[1200];

  IMPEL_HOST_DEVICE void operator()(int& item) const { item += table[item]; }
};

class GpuContext : public testing::Test {
 protected:
  static constexpr std::size_t n = test::sort_with_scratch;

  /// Uploads `pinned`, sorts it and downloads it again, with no wait.
  template <class Policy>
  void sort_on_the_gpu(const Policy& policy) {
    impel::stream_vector<int> items(pinned, own.get());
    impel::sort(policy, items.data().get(), items.data().get() + n);
    impel::copy(own.nosync(), items.begin(), items.end(), pinned.begin());
  }

  void shuffle_pinned() {
    expected = test::random_values<int>(n, ++seed);
    std::copy(expected.begin(), expected.end(), &pinned[0]);
    std::sort(expected.begin(), expected.end());
  }

  void expect_pinned_sorted() {
    EXPECT_TRUE(std::equal(expected.begin(), expected.end(), &pinned[0]));
  }

  template <class Work>
  void expect_graph_to_sort(Work work) {
    own.replay(
        2, work, [&] { shuffle_pinned(); }, [&] { expect_pinned_sorted(); });
  }

  test::stream own;
  pinned_ints pinned = pinned_ints(n);
  std::vector<int> expected;
  std::uint64_t seed = 0;
};

TEST_F(GpuContext, AGraphHoldsVectorsCopiesAndScratchOfEitherKind) {
  expect_graph_to_sort([&] { sort_on_the_gpu(own.nosync()); });
  int* const first = &pinned[0];
  impel::workspace space(own.par(), impel::workspace_size(own.nosync(), [&](auto query) {
                           impel::sort(query, first, first + n);
                         }));
  expect_graph_to_sort([&] { sort_on_the_gpu(own.nosync()(space)); });
  EXPECT_GT(space.peak(), n * sizeof(int));
}

TEST_F(GpuContext, WhatACaptureCannotHoldThrowsAndLeavesItValid) {
  int* const first = &pinned[0];
  const std::vector<int> pageable(n);
  expect_graph_to_sort([&] {
    EXPECT_TRUE(test::throws_saying<std::logic_error>(
        "sort must wait", [&] { impel::sort(own.par(), first, first + n); }));
    EXPECT_TRUE(test::throws_saying<std::logic_error>(
        "impel::async::", [&] { impel::reduce(own.nosync(), first, first + n); }));
    EXPECT_TRUE(test::throws_saying<std::logic_error>("use pinned memory", [&] {
      impel::copy(own.nosync(), pageable.data(), pageable.data() + n, first);
    }));
    sort_on_the_gpu(own.nosync());
  });
}

TEST_F(GpuContext, AGraphKeepsAFunctorOfAnySize) {
  int* const first = &pinned[0];
  const auto capture = [&] {
    add_entry function{};
    for (int i = 0; i < 1200; ++i) function.table[i] = 2 * i;
    impel::for_each(own.nosync(), first, first + 1000, function);
  };
  const auto prepare = [&] {
    for (int i = 0; i < 1000; ++i) first[i] = i + 200;
  };
  own.replay(2, capture, prepare, [&] {
    for (int i = 0; i < 1000; ++i) ASSERT_EQ(first[i], 3 * (i + 200));
  });
}

TEST_F(GpuContext, ThreadsWorkOnTheirDefaultStreamsAndOnAnothersStream) {
  const auto sort_on = [](test::stream::handle_t stream, std::uint64_t start) {
    std::vector<int> input = test::random_values<int>(n, -999, 999, start);
    impel::stream_vector<int> items(input, stream);
    const auto policy = items.get_allocator().policy();
    int* const first = items.data().get();
    impel::sort(policy, first, first + n);
    std::sort(input.begin(), input.end());
    EXPECT_EQ(impel::reduce(policy, first, first + 2), input[0] + input[1]);
    EXPECT_TRUE(test::same(test::vector<int>(items), input));
  };
  std::thread threads[] = {std::thread(sort_on, IMPEL_GPU(StreamPerThread), 1),
                           std::thread(sort_on, IMPEL_GPU(StreamPerThread), 2),
                           std::thread(sort_on, own.get(), 3)};
  for (std::thread& each : threads) each.join();
}

TEST_F(GpuContext, AWorkspaceInHostMemoryIsRefused) {
  impel::workspace space(impel::seq, 1 << 20);
  int* const first = &pinned[0];
  EXPECT_THROW(impel::sort(own.nosync()(space), first, first + n), std::invalid_argument);
}

#if defined(IMPEL_EMULATED_CUDA) || defined(IMPEL_EMULATED_HIP)

TEST(RuntimePool, ServesOnlyOnceItsReleaseThresholdIsSet) {
  std::size_t failures = 0;
  for (std::size_t nth = 1;; ++nth) {
    impel::detail::gpu::runtime_pool pool;
    emulator::fail_call(nth);
    try {
      pool.handle();
    } catch (const impel::system_error&) {
      ++failures;
    }
    if (emulator::failure_pending()) break;
    std::uint64_t kept = 0;
    ASSERT_EQ(IMPEL_GPU(MemPoolGetAttribute)(pool.handle(), IMPEL_GPU(MemPoolAttrReleaseThreshold),
                                             &kept),
              IMPEL_GPU(Success));
    EXPECT_EQ(kept, emulator::settings().memory_limit / 16) << nth;
  }
  emulator::fail_call(0);
  EXPECT_GE(failures, 3U);
}

#endif

}  // namespace gpu_context_test
