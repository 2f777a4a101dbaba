// build: emulated
// What a call asks of the runtime, and how it takes the runtime's failures. The emulator's CUDA
// names serve both of its fronts.
#include <emulator.h>
#include <impel/partition.h>
#include <impel/scan.h>
#include <impel/scratch_pool.h>
#include <impel/sort.h>

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <numeric>
#include <string>
#include <vector>

#include "support/stream.h"
#include "support/support.h"

namespace gpu_streams_test {

namespace gpu = impel::system::IMPEL_DEVICE_NAMESPACE;
using ints = std::vector<int>;

struct by_tens {
  bool operator()(int a, int b) const { return a / 10 < b / 10; }
};

/// A call that changes a range in place, and the same change made on the host.
struct job {
  const char* name;
  bool returns_value;
  void (*run)(gpu::par_t policy, int* first, int* last);
  void (*oracle)(int* first, int* last);
};

const job jobs[] = {
    {"inclusive_scan", false,
     [](gpu::par_t policy, int* first, int* last) {
       impel::inclusive_scan(policy, first, last, first);
     },
     [](int* first, int* last) { std::partial_sum(first, last, first); }},
    {"sort", false,
     [](gpu::par_t policy, int* first, int* last) { impel::sort(policy, first, last); },
     [](int* first, int* last) { std::sort(first, last); }},
    {"stable_sort", false,
     [](gpu::par_t policy, int* first, int* last) {
       impel::stable_sort(policy, first, last, by_tens{});
     },
     [](int* first, int* last) { std::stable_sort(first, last, by_tens{}); }},
    {"stable_partition", true,
     [](gpu::par_t policy, int* first, int* last) {
       impel::stable_partition(policy, first, last, test::is_odd{});
     },
     [](int* first, int* last) { std::stable_partition(first, last, test::is_odd{}); }},
};

/// A job's data, in pinned memory so that reading it waits for nothing.
class trial {
 public:
  explicit trial(const job& chosen, std::size_t length = 9001)
      : job_(chosen), input_(test::random_values<int>(length, 0, 999)) {
    cudaMallocHost(&data_, length * sizeof(int));
    std::copy(input_.begin(), input_.end(), data_);
  }
  trial(const trial&) = delete;
  trial& operator=(const trial&) = delete;
  ~trial() { cudaFreeHost(data_); }

  void run(gpu::par_t policy) const { job_.run(policy, data_, data_ + input_.size()); }

  bool is_untouched() const { return std::equal(input_.begin(), input_.end(), data_); }

  bool is_done() const {
    ints expected = input_;
    job_.oracle(expected.data(), expected.data() + expected.size());
    return std::equal(expected.begin(), expected.end(), data_);
  }

 private:
  job job_;
  ints input_;
  int* data_ = nullptr;
};

class GpuStreams : public testing::Test {
 protected:
  void expect_only_the_stream_was_used() const {
    const emulator::counters all = emulator::counts();
    const emulator::counters part = emulator::counts(stream);
    EXPECT_GT(part.launches, 0U);
    EXPECT_EQ(part.launches, all.launches);
    EXPECT_EQ(part.copies, all.copies);
    EXPECT_EQ(part.memsets, all.memsets);
    EXPECT_EQ(part.waits, all.waits);
  }

  emulator::saved_settings usual;
  test::stream own;
  cudaStream_t stream = own.get();
};

TEST_F(GpuStreams, ParIsDoneOnReturnAndTouchesOnlyItsStream) {
  for (const job& each : jobs) {
    SCOPED_TRACE(each.name);
    const trial data(each);
    emulator::reset_counts();
    data.run(gpu::par.on(stream));
    EXPECT_TRUE(data.is_done());
    expect_only_the_stream_was_used();
  }
}

TEST_F(GpuStreams, ParNosyncWaitsOnlyForAValue) {
  for (const job& each : jobs) {
    SCOPED_TRACE(each.name);
    const trial data(each);
    emulator::reset_counts();
    data.run(gpu::par_nosync.on(stream));
    EXPECT_EQ(emulator::counts().waits > 0, each.returns_value);
    EXPECT_EQ(data.is_untouched(), !each.returns_value);
    expect_only_the_stream_was_used();
    cudaStreamSynchronize(stream);
    EXPECT_TRUE(data.is_done());
  }
}

TEST_F(GpuStreams, ShortCallsThatDoNotWaitAllocateNothingAfterTheFirst) {
  const trial first(jobs[0]);
  const trial second(jobs[0]);
  first.run(gpu::par_nosync.on(stream));
  emulator::reset_counts();
  second.run(gpu::par_nosync.on(stream));
  EXPECT_EQ(emulator::counts().allocations + emulator::counts().waits, 0U);
  cudaStreamSynchronize(stream);
  EXPECT_TRUE(first.is_done() && second.is_done());
}

// There are more of them than slabs, and each new one has the handle of the last.
TEST_F(GpuStreams, StreamsWithWorkPendingShareNoScratch) {
  for (const bool are_destroyed : {false, true}) {
    std::deque<trial> trials;
    std::deque<test::stream> streams;
    for (std::size_t i = 0; i < 12; ++i) {
      if (are_destroyed) streams.clear();
      streams.emplace_back();
      for (const std::size_t length : {5000 + i, 9000 + i})
        trials.emplace_back(jobs[0], length).run(streams.back().nosync());
    }
    trials.emplace_back(jobs[0]).run(gpu::par.on(stream));
    cudaDeviceSynchronize();
    for (const trial& each : trials) EXPECT_TRUE(each.is_done());
  }
}

TEST_F(GpuStreams, AFailedRuntimeCallThrowsOrDoesNoHarm) {
  for (const job& each : jobs) {
    int thrown = 0;
    for (std::size_t nth = 1, reached = 0; reached + 1 == nth; ++nth) {
      SCOPED_TRACE(testing::Message() << each.name << ", call " << nth);
      const trial data(each, 5000);
      emulator::fail_call(nth);
      try {
        data.run(gpu::par.on(stream));
        EXPECT_TRUE(data.is_done());
      } catch (const impel::system_error& error) {
        ++thrown;
        EXPECT_NE(std::string(error.what()).find(each.name), std::string::npos) << error.what();
      }
      if (!emulator::failure_pending()) ++reached;
      emulator::fail_call(0);
      cudaGetLastError();
    }
    EXPECT_GT(thrown, 0);
  }
}

TEST_F(GpuStreams, ASortWithoutMemoryThrowsAndLeavesItsInput) {
  const trial data(jobs[1], 4000000);
  emulator::settings().memory_limit = std::size_t{1} << 17;
  EXPECT_THROW(data.run(gpu::par.on(stream)), std::bad_alloc);
  cudaDeviceSynchronize();
  EXPECT_TRUE(data.is_untouched());
}

TEST_F(GpuStreams, IdleScratchIsGivenBackBeforeAnAllocationFails) {
  // What a trim leaves is no scratch: the cells of earlier tests' futures.
  impel::scratch_pool(impel::device).trim();
  const std::size_t kept = emulator::memory_in_use();
  EXPECT_LT(kept, std::size_t{1} << 20);
  const trial data(jobs[0]);
  data.run(gpu::par.on(stream));
  data.run(gpu::par_nosync.on(stream));
  cudaStreamSynchronize(stream);
  emulator::settings().memory_limit = emulator::memory_in_use();
  const std::size_t idle = emulator::memory_in_use() - kept;
  EXPECT_GT(idle, std::size_t{1} << 20);
  EXPECT_NO_THROW(test::vector<char>(idle - 16, impel::no_init));
}

TEST_F(GpuStreams, AnEarlierErrorIsLeftForItsOwner) {
  for (const job& each : jobs) {
    SCOPED_TRACE(each.name);
    const trial data(each);
    ASSERT_EQ(cudaSetDevice(-1), cudaErrorInvalidDevice);
    data.run(gpu::par.on(stream));
    EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidDevice);
    EXPECT_TRUE(data.is_done());
  }
}

TEST_F(GpuStreams, ACopyFromTheHostIsACopyOnThePolicysStream) {
  const ints items = test::random_values<int>(9001);
  test::vector<int> device(items.size());
  emulator::reset_counts();
  impel::copy(gpu::par.on(stream), items.begin(), items.end(), device.begin());
  EXPECT_EQ(emulator::counts(stream).copies, 1U);
  EXPECT_EQ(emulator::counts().copies, 1U);
  EXPECT_EQ(emulator::counts().launches, 0U);
  EXPECT_TRUE(test::same(device, items));
}

// In a child process, since a reset takes every other test's memory too.
TEST_F(GpuStreams, CallsWorkAfterADeviceReset) {
  const auto run_around_resets = [] {
    bool all_done = true;
    for (const job& each : jobs) {
      for (const gpu::par_t& policy : {gpu::par, gpu::par_nosync}) {
        cudaDeviceReset();
        const trial data(each, 5000);
        data.run(policy);
        cudaDeviceSynchronize();
        all_done = all_done && data.is_done();
      }
    }
    std::_Exit(all_done ? 0 : 1);
  };
  EXPECT_EXIT(run_around_resets(), testing::ExitedWithCode(0), "");
}

/// Made before the runtime starts, and so destroyed after it has shut down.
test::vector<int> global_items;

TEST_F(GpuStreams, AGlobalVectorLetsTheProgramExitCleanly) {
  const auto fill_and_exit = [] {
    global_items.resize(3);
    std::exit(0);
  };
  EXPECT_EXIT(fill_and_exit(), testing::ExitedWithCode(0), "^$");
}

}  // namespace gpu_streams_test
