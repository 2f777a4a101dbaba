// build: emulated
// Several devices, or none, and what calls ask of the runtime. The emulator's CUDA names serve both
// of its fronts.
#include <emulator.h>
#include <impel/memory.h>
#include <impel/reduce.h>
#include <impel/scratch_pool.h>
#include <impel/sort.h>
#include <impel/stream_vector.h>
#include <impel/universal_vector.h>
#include <impel/workspace.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <thread>
#include <vector>

#include "support/stream.h"
#include "support/support.h"
#include "support/thrown.h"

namespace gpu_devices_test {

class GpuDevices : public testing::Test {
 protected:
  static constexpr std::size_t n = test::sort_with_scratch;

  template <class Policy>
  static void sort(const Policy& policy, impel::stream_vector<int>& items) {
    impel::sort(policy, items.data().get(), items.data().get() + n);
  }

  std::vector<int> sorted() const {
    std::vector<int> items = input;
    std::sort(items.begin(), items.end());
    return items;
  }

  static int device_of(const void* address) {
    cudaPointerAttributes found{};
    cudaPointerGetAttributes(&found, address);
    return found.device;
  }

  emulator::saved_settings usual;
  std::vector<int> input = test::random_values<int>(n, -999, 999);
  test::stream own;
};

// A kernel that touched another device's scratch would fault.
TEST_F(GpuDevices, ACallRunsOnItsStreamsDeviceAndLeavesTheCurrentOne) {
  emulator::settings().devices = 2;
  cudaSetDevice(1);
  const test::stream far;
  cudaSetDevice(0);
  for (const test::stream* stream : {&std::as_const(own), &far, &std::as_const(own)}) {
    const int device = stream == &far ? 1 : 0;
    impel::stream_vector<int> items(input, stream->get());
    EXPECT_EQ(device_of(items.data().get()), device);
    impel::workspace space(stream->par(), 1 << 20);
    sort(stream->nosync(), items);
    sort(stream->par(), items);
    sort(stream->nosync()(space), items);
    stream->replay(
        1, [&] { sort(stream->nosync(), items); }, [] {}, [] {});
    EXPECT_EQ(impel::reduce(stream->par(), items.data().get(), items.data().get() + 1),
              sorted()[0]);
    EXPECT_TRUE(test::same(test::vector<int>(items), sorted()));
    const auto memory = impel::malloc(stream->par(), 1);
    EXPECT_EQ(device_of(memory.get()), device);
    impel::free(stream->par(), memory);
    int current = -1;
    cudaGetDevice(&current);
    EXPECT_EQ(current, 0);
  }
  impel::scratch_pool(far.par()).trim();
  EXPECT_EQ(impel::scratch_pool(far.par()).held(), 0U);
  EXPECT_GT(impel::scratch_pool(own.par()).held(), 0U);
}

TEST_F(GpuDevices, WithNoGpuTheFirstCallNamesTheCpuPolicies) {
  const emulator::saved_settings with_a_gpu;  // For the fixture's stream.
  emulator::settings().devices = 0;
  int* const first = input.data();
  const auto names_them = [](auto call) {
    return test::throws_saying<impel::system_error>("no GPU or driver, use a CPU policy: seq",
                                                    call);
  };
  EXPECT_TRUE(names_them([] { test::vector<int>(1); }));
  EXPECT_TRUE(names_them([] { impel::stream_vector<int>(1); }));
  EXPECT_TRUE(names_them([] { impel::universal_host_pinned_vector<int>(1); }));
  EXPECT_TRUE(names_them([&] { impel::sort(impel::device, first, first + 2); }));
  EXPECT_TRUE(names_them([&] { impel::reduce(impel::device, first, first + 2); }));
}

TEST_F(GpuDevices, ACallWithAWorkspaceAllocatesNothingAndItsQueryStartsNothing) {
  impel::stream_vector<int> items(input, own.get());
  const auto job = [&](const auto& policy) {
    sort(policy, items);
    return impel::reduce(policy, items.data().get(), items.data().get() + 1);
  };
  own.wait();
  emulator::reset_counts();
  const std::size_t bytes = impel::workspace_size(own.nosync(), job);
  EXPECT_EQ(emulator::pending(own.get()) + emulator::counts().waits, 0U);
  impel::workspace space(own.par(), bytes);
  emulator::reset_counts();
  EXPECT_EQ(job(own.nosync()(space)), sorted()[0]);
  EXPECT_EQ(emulator::counts().allocations + emulator::counts().frees, 0U);
  EXPECT_EQ(emulator::counts().waits, 1U);
}

TEST_F(GpuDevices, AStreamVectorAndItsPinnedCopiesNeitherWaitNorLeaveTheStream) {
  impel::universal_host_pinned_vector<int> pinned(input);
  emulator::reset_counts();
  {
    impel::stream_vector<int> items(n, impel::no_init, own.get());
    items = pinned;
    items.insert(items.begin() + 1, 3, 5);
    items.erase(items.begin() + 1, items.begin() + 4);
    items.resize(2 * n);
    items.push_back(1);
    impel::stream_vector<int> copy = items;
    sort(copy.get_allocator().policy(), copy);
    impel::copy_n(own.nosync(), copy.begin(), n, pinned.begin());
  }
  EXPECT_EQ(emulator::counts().waits, 0U);
  const emulator::counters stray = emulator::counts(nullptr);
  EXPECT_EQ(stray.launches + stray.copies + stray.memsets + stray.allocations + stray.frees, 0U);
  EXPECT_TRUE(std::equal(input.begin(), input.end(), &pinned[0]));
  own.wait();
  EXPECT_TRUE(test::same(pinned, sorted()));
}

TEST_F(GpuDevices, AThreadThatWaitsInACallHoldsUpNoOther) {
  impel::stream_vector<int> held(input, own.get());
  std::atomic<int> stage{0};
  const auto gate = [](void* shared) {
    auto& now = *static_cast<std::atomic<int>*>(shared);
    for (now = 1; now != 2;) std::this_thread::yield();
  };
  cudaLaunchHostFunc(own.get(), gate, &stage);
  std::thread waiter([&] { sort(own.par(), held); });
  while (stage != 1) std::this_thread::yield();
  const test::stream other;
  impel::stream_vector<int> items(input, other.get());
  sort(other.par(), items);
  EXPECT_EQ(impel::reduce(other.par(), items.data().get(), items.data().get() + 1), sorted()[0]);
  stage = 2;
  waiter.join();
  EXPECT_EQ(held[0], sorted()[0]);
}

// In a child process, since a reset takes every other test's memory too.
TEST_F(GpuDevices, AProgramsFirstCallMayBeCaptured) {
  const auto capture_first = [&] {
    cudaDeviceReset();
    const test::stream fresh;
    int* items = nullptr;
    cudaMallocHost(&items, n * sizeof(int));
    std::copy(input.begin(), input.end(), items);
    fresh.replay(
        1, [&] { impel::sort(fresh.nosync(), items, items + n); }, [] {}, [] {});
    std::_Exit(std::is_sorted(items, items + n) ? 0 : 1);
  };
  EXPECT_EXIT(capture_first(), testing::ExitedWithCode(0), "");
}

}  // namespace gpu_devices_test
