// A file with the legacy default stream, in a program that also has one with the thread's own.
#include <emulator.h>
#include <gtest/gtest.h>
#include <impel/execution_policy.h>
#include <impel/fill.h>
#include <impel/universal_vector.h>

#include "per_thread.h"

namespace default_stream_test {

/// `fill` must do its work and its wait on `stream`. Reading pinned memory waits for nothing.
template <class Fill>
void expect_done_on(cudaStream_t stream, Fill fill) {
  impel::universal_host_pinned_vector<int> pinned(1);
  // The first takes a kernel, and the second a memset.
  for (const int value : {258, -1}) {
    emulator::reset_counts();
    fill(&pinned[0], value);
    EXPECT_EQ(pinned[0], value);
    const emulator::counters own = emulator::counts(stream);
    EXPECT_EQ(own.launches + own.memsets, 1U);
    EXPECT_EQ(own.waits, 1U);
  }
}

TEST(DefaultStream, EachFileWorksAndWaitsOnItsOwn) {
  expect_done_on(nullptr,
                 [](int* item, int value) { impel::fill_n(impel::device, item, 1, value); });
  expect_done_on(cudaStreamPerThread, per_thread::fill);
}

TEST(DefaultStream, TheLegacyStreamsHandleNamesItInEveryFile) {
  expect_done_on(nullptr, [](int* item, int value) {
    impel::fill_n(impel::device.on(cudaStreamLegacy), item, 1, value);
  });
  expect_done_on(nullptr, per_thread::fill_on_legacy_stream);
}

}  // namespace default_stream_test
