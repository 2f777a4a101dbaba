// build: gpu
// Long copies between pageable memory and a device.
#include <impel/fill.h>
#include <impel/host_vector.h>
#include <impel/universal_vector.h>
#include <pthread.h>

#include <algorithm>
#include <cstdlib>
#include <thread>
#include <vector>

#include "support/stream.h"
#include "support/support.h"

namespace staging_test {

namespace tuning = impel::detail::gpu::tuning;
using host_bytes = std::vector<char>;
using device_bytes = test::vector<char>;

constexpr std::size_t ring_bytes = tuning::staging_pieces * tuning::staging_piece_bytes;
constexpr std::size_t several_pieces =
    tuning::least_waking_bytes + tuning::staging_least_piece_bytes + 5;

host_bytes drawn(std::size_t n, std::uint64_t seed = 1) {
  const auto words = test::random_values<std::uint64_t>(n / 8 + 1, seed);
  const auto* first = reinterpret_cast<const char*>(words.data());
  return {first, first + n};
}

bool travels(std::size_t n, std::uint64_t seed = 1) {
  const host_bytes items = drawn(n, seed);
  return test::to_host(device_bytes(items)) == items;
}

TEST(Staging, MovesEveryByteOfARangeAndNoOther) {
  for (const std::size_t n :
       {tuning::least_staged_bytes - 1, tuning::least_staged_bytes, several_pieces,
        tuning::least_uncached_bytes + 1, ring_bytes + 2 * tuning::staging_piece_bytes + 77}) {
    SCOPED_TRACE(n);
    host_bytes expected = drawn(n + 8, n);
    device_bytes device(n + 8, 9);
    impel::copy_n(expected.begin() + 3, n, device.begin() + 3);
    std::fill_n(expected.begin(), 3, 9);
    std::fill_n(expected.rbegin(), 5, 9);
    const impel::universal_host_pinned_vector<char> unstaged = device;
    EXPECT_TRUE(std::equal(expected.begin(), expected.end(), &unstaged[0]));
    host_bytes back(n + 8, 9);
    impel::copy_n(device.begin() + 3, n, back.begin() + 3);
    EXPECT_TRUE(back == expected);
    const impel::host_vector<char> fresh = device;
    EXPECT_TRUE(std::equal(expected.begin(), expected.end(), fresh.data()));
  }
}

// Which of them are staged depends on how closely they follow each other.
TEST(Staging, ShortCopiesInARowMoveEveryByte) {
  constexpr std::size_t n = tuning::least_staged_bytes + 3;
  const host_bytes items = drawn(20 * n);
  device_bytes device(items.size());
  host_bytes back(items.size());
  for (std::size_t at = 0; at < items.size(); at += n) impel::copy_n(&items[at], n, &device[at]);
  for (std::size_t at = 0; at < items.size(); at += n) impel::copy_n(&device[at], n, &back[at]);
  EXPECT_TRUE(back == items);
}

TEST(Staging, KeepsItsPlaceInTheStreamAndIsDoneWithTheHostsRangeOnReturn) {
  const test::stream own;
  const test::stream other;
  const host_bytes expected = drawn(several_pieces);
  device_bytes device(several_pieces);
  device_bytes elsewhere(several_pieces);
  host_bytes items = expected;
  impel::fill(own.nosync(), device.begin(), device.end(), 1);
  impel::copy(own.nosync(), items.begin(), items.end(), device.begin());
  std::fill(items.begin(), items.end(), 2);
  impel::copy(other.nosync(), items.begin(), items.end(), elsewhere.begin());
  impel::fill_n(own.nosync(), device.begin(), 10, 3);
  impel::copy(own.nosync(), device.begin(), device.end(), items.begin());
  own.wait();
  other.wait();
  EXPECT_EQ(std::count(items.begin(), items.begin() + 10, 3), 10);
  EXPECT_TRUE(std::equal(items.begin() + 10, items.end(), expected.begin() + 10));
  EXPECT_TRUE(test::to_host(elsewhere) == host_bytes(several_pieces, 2));
}

// ROCm 5.2 declares hipLaunchHostFunc, but its library lacks it.
#if !defined(__HIP__) || HIP_VERSION_MAJOR > 5
TEST(Staging, ABlockingUploadReadsWhatEarlierWorkWrote) {
  const test::stream own;
  host_bytes items(several_pieces);
  device_bytes device(several_pieces);
  const auto write = [](void* shared) { static_cast<host_bytes*>(shared)->front() = 5; };
  ASSERT_EQ(IMPEL_GPU(LaunchHostFunc)(own.get(), write, &items), IMPEL_GPU(Success));
  impel::copy(own.par(), items.begin(), items.end(), device.begin());
  EXPECT_EQ(device[0], 5);
}
#endif

TEST(Staging, ThreadsCopyAtOnce) {
  std::vector<std::thread> threads;
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    threads.emplace_back([seed] {
      for (std::size_t extra = 0; extra < 5; ++extra)
        EXPECT_TRUE(travels(several_pieces + extra, 10 * seed + extra));
    });
  }
  for (std::thread& each : threads) each.join();
}

#if defined(IMPEL_EMULATED_CUDA) || defined(IMPEL_EMULATED_HIP)

/// So that there are helpers even on one core.
[[maybe_unused]] const int threads_are_set = setenv("IMPEL_COPY_THREADS", "2", 0);

/// The runtime's copies that a right journey there and back takes: two, unless it is staged.
std::size_t copies_of_a_journey() {
  emulator::reset_counts();
  return travels(several_pieces) ? emulator::counts().copies : 0;
}

/// Runs `check` in a child of a process whose helpers have started, and ends that as a program
/// does.
template <class Check>
void expect_in_child(Check check) {
  ASSERT_GT(copies_of_a_journey(), 2U);
  EXPECT_EXIT(std::exit(check() ? 0 : 1), testing::ExitedWithCode(0), "");
}

TEST(Staging, LeavesPinnedMemoryAndShortCopiesToTheRuntime) {
  const impel::universal_host_pinned_vector<char> pinned(several_pieces, impel::no_init);
  emulator::reset_counts();
  const device_bytes device = pinned;
  EXPECT_TRUE(travels(tuning::least_staged_bytes - 1));
  EXPECT_EQ(emulator::counts().copies, 3U);
}

TEST(Staging, AnUploadUnderNosyncWaitsForNothing) {
  const test::stream own;
  const host_bytes items = drawn(several_pieces);
  device_bytes device(several_pieces);
  emulator::reset_counts();
  impel::copy(own.nosync(), items.begin(), items.end(), device.begin());
  EXPECT_GT(emulator::pending(own.get()), 1U);
  EXPECT_EQ(emulator::counts().waits + emulator::counts(nullptr).copies, 0U);
}

TEST(Staging, WorksInAForksChildWithAnyNumberOfThreads) {
  for (const char* threads : {"0", "1", "2", "5", "1000"}) {
    expect_in_child([&] {
      setenv("IMPEL_COPY_THREADS", threads, 1);
      return std::atoi(threads) > 1 ? copies_of_a_journey() > 2 : copies_of_a_journey() == 2;
    });
  }
}

TEST(Staging, LeavesCopiesToTheRuntimeWhereNoThreadCanStart) {
  expect_in_child([] {
    pthread_attr_t impossible;
    pthread_attr_init(&impossible);
    pthread_attr_setstacksize(&impossible, std::size_t{1} << 60);
    return pthread_setattr_default_np(&impossible) == 0 && copies_of_a_journey() == 2;
  });
}

TEST(Staging, StartsAnewAfterAReset) {
  expect_in_child([] { return cudaDeviceReset() == cudaSuccess && copies_of_a_journey() > 2; });
}

TEST(Staging, DoesWithoutPinnedMemory) {
  expect_in_child([] {
    cudaDeviceReset();
    const host_bytes items = drawn(several_pieces);
    device_bytes device(several_pieces);
    emulator::fail_allocations(1);
    device = items;
    return test::to_host(device) == items && cudaGetLastError() == cudaSuccess;
  });
}

TEST(Staging, AFailedRuntimeCallThrowsOrDoesNoHarm) {
  device_bytes device(several_pieces);
  int thrown = 0;
  bool is_struck = true;
  for (std::size_t nth = 1; is_struck; ++nth) {
    const host_bytes items = drawn(several_pieces, nth);
    emulator::fail_call(nth);
    try {
      device = items;
      EXPECT_TRUE(test::to_host(device) == items) << nth;
    } catch (const impel::system_error&) {
      ++thrown;
    }
    is_struck = !emulator::failure_pending();
    emulator::fail_call(0);
    EXPECT_EQ(cudaGetLastError(), cudaSuccess) << nth;
  }
  EXPECT_GT(thrown, 10);
  EXPECT_GT(copies_of_a_journey(), 2U);
}

#endif

}  // namespace staging_test
