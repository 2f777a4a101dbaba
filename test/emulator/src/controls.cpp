// The calls by which tests steer and observe the runtime.
#include "random.h"
#include "report.h"
#include "runtime.h"

namespace emulator {

using detail::locked_runtime;

namespace {

const detail::stream& live_stream(const locked_runtime& gpu, void* handle) {
  const detail::stream_ptr queue = gpu->find_stream(static_cast<cudaStream_t>(handle));
  if (!queue) {
    detail::fail("a test asked about a stream that does not exist");
  }
  return *queue;
}

}  // namespace

void seed(std::uint64_t value) {
  const locked_runtime gpu;
  detail::random_state = value;
}

counters counts() { return locked_runtime()->totals; }

counters counts(void* stream) { return live_stream({}, stream).counts; }

void reset_counts() {
  const locked_runtime gpu;
  gpu->totals = {};
  for (const detail::stream_ptr& queue : gpu->streams) {
    queue->counts = {};
  }
}

std::size_t pending(void* stream) { return live_stream({}, stream).pending.size(); }

std::size_t memory_in_use() { return locked_runtime()->bytes_in_use(); }

std::size_t live_allocations() { return locked_runtime()->memory.count(); }

void fail_call(std::size_t nth, cudaError_t error) {
  const locked_runtime gpu;
  gpu->calls_until_failure = nth;
  gpu->planned_failure = error;
}

void fail_allocations(std::size_t nth) {
  const locked_runtime gpu;
  gpu->allocations_until_failure = nth;
  gpu->is_out_of_memory = false;
}

bool failure_pending() {
  const locked_runtime gpu;
  return gpu->calls_until_failure != 0 || gpu->allocations_until_failure != 0;
}

}  // namespace emulator
