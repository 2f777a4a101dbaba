// The state behind the runtime's calls, and the frame that every call runs in.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <thread>
#include <vector>

#include "../include/emulator.h"
#include "address_space.h"

namespace emulator::detail {

struct stream;
using stream_ptr = std::shared_ptr<stream>;

/// The moment when a stream has run its first `position` operations.
struct milestone {
  stream_ptr queue;
  std::uint64_t position = 0;

  bool reached() const;
};

enum class side { device, host };

struct operation {
  std::function<void()> work;  ///< Empty for one that only orders others.
  side runs_on;
  std::vector<milestone> after;
};

/// Positions in a graph's nodes.
using node_set = std::set<std::size_t>;

struct graph {
  struct node {
    std::function<void()> work;
    side runs_on;
    node_set after;
    cudaMemAllocNodeParams allocated{};
  };

  std::deque<node> nodes;  ///< A node's handle is its address.
  /// The allocations made in the capture. The last copy of the graph releases their addresses.
  std::vector<std::shared_ptr<char>> memory;
  /// Those that it does not free, which the program must free after each launch.
  std::vector<char*> left_allocated;
  /// The last copy of the graph destroys them.
  mutable std::vector<std::shared_ptr<void>> user_objects;
};

struct capture {
  const stream* origin;
  cudaStreamCaptureMode mode;
  std::thread::id thread;
  bool is_valid = true;
  bool has_ended = false;
  std::shared_ptr<graph> recorded = std::make_shared<graph>();
  cudaGraph_t handle = nullptr;

  /// Invalidates the capture, as an illegal call does, and returns `error`.
  cudaError_t spoil(cudaError_t error) {
    is_valid = false;
    return error;
  }
};

/// A point in a capture: the nodes that whatever follows it depends on.
struct capture_point {
  std::shared_ptr<capture> in;
  node_set frontier;
};

struct stream {
  unsigned long long id = 0;
  int device = 0;
  bool is_legacy = false;
  bool joins_legacy = true;
  capture_point capturing;
  bool in_host_function = false;
  std::deque<operation> pending;
  std::uint64_t completed = 0;
  int polls = 0;
  counters counts;
};

struct event {
  using time = std::chrono::steady_clock::time_point;

  milestone recorded;
  std::shared_ptr<time> reached_at;
  bool timed = true;
  int device = 0;
  capture_point captured;
};

struct memory_pool {
  int device = 0;
  std::uint64_t release_threshold = 0;
  std::size_t reserved = 0;
  std::size_t used = 0;
  std::size_t being_freed = 0;  ///< Reusable in stream order, but not yet returnable.

  void trim_to(std::size_t bytes);
};

/// All that a device reset destroys, but for memory.
struct context {
  std::vector<stream_ptr> streams;  ///< Destroyed ones too, while they have work.
  stream_ptr legacy_streams[most_devices];
  std::map<cudaStream_t, stream_ptr> stream_handles;
  std::map<std::pair<std::thread::id, int>, stream_ptr> per_thread_streams;
  std::map<cudaEvent_t, event> events;
  std::map<cudaMemPool_t, memory_pool> pools;
  cudaMemPool_t default_pools[most_devices] = {};
  std::map<const void*, std::shared_ptr<const graph>> graphs;  ///< Instantiated ones too.
  std::map<std::pair<const void*, int>, std::size_t> shared_memory_opt_ins;
  std::size_t unpooled_bytes = 0;
  /// What CUDA keeps for graphs' allocations, even after the graphs are gone.
  std::size_t graph_bytes = 0;
  std::map<cudaUserObject_t, std::pair<void*, cudaHostFn_t>> unowned_user_objects;
  cudaError_t fault = cudaSuccess;  ///< Set by a kernel that traps. Every later call returns it.
};

struct runtime : context {
  std::mutex mutex;
  std::condition_variable_any host_function_ended;
  address_space memory;
  counters totals;
  std::uintptr_t last_id = 0;
  std::size_t calls_until_failure = 0;
  cudaError_t planned_failure = cudaSuccess;
  std::size_t allocations_until_failure = 0;
  bool is_out_of_memory = false;
  bool unloading = false;

  /// Admits a runtime call, or says why it fails.
  cudaError_t begin_call();

  /// A handle that no other object has had.
  template <class Handle>
  Handle new_handle() {
    return reinterpret_cast<Handle>(++last_id);
  }

  stream_ptr new_stream(bool joins_legacy);
  /// Null if the handle is not a live stream's.
  stream_ptr find_stream(cudaStream_t handle);

  /// Queues `work`, which runs only once something waits for it, or adds it to a capture.
  milestone enqueue(const stream_ptr& queue, std::function<void()> work,
                    side runs_on = side::device, const milestone& after = {});
  void count(stream& queue, std::size_t counters::*counter);

  // Each says whether the captures in progress allow a call, and invalidates those that do not.
  cudaError_t admit_work(const stream& queue);
  /// A call that may wait or allocate, which the capture modes govern.
  cudaError_t admit_unsafe_call();
  cudaError_t admit_wait(const stream& queue);
  cudaError_t admit_device_wait();

  /// Makes `queue` wait for an event, where either of them is in a capture.
  cudaError_t join_capture(stream& queue, const event& awaited);

  cudaError_t wait_for(const milestone& goal);
  cudaError_t wait_for_device();
  /// Says "not ready" a few times and then runs the work, so that a polling loop ends.
  cudaError_t poll(const milestone& goal);

  std::size_t bytes_in_use() const;

 private:
  void run_until(const milestone& goal);
  void run_next(stream& queue);
  cudaError_t end_wait();
};

/// Holds the runtime's lock.
class locked_runtime {
 public:
  locked_runtime();

  runtime& operator*() const { return state_; }
  runtime* operator->() const { return &state_; }

 private:
  runtime& state_;
  std::lock_guard<std::mutex> lock_;
};

extern thread_local bool inside_host_function;
extern thread_local int current_device;

template <class Body>
cudaError_t runtime_call(Body body) {
  const locked_runtime gpu;
  const cudaError_t refusal = gpu->begin_call();
  return record(refusal != cudaSuccess ? refusal : body(*gpu));
}

template <class Body>
cudaError_t stream_call(cudaStream_t handle, Body body) {
  return runtime_call([&](runtime& gpu) {
    const stream_ptr queue = gpu.find_stream(handle);
    const cudaError_t refusal = queue ? gpu.admit_work(*queue) : cudaErrorInvalidResourceHandle;
    return refusal != cudaSuccess ? refusal : body(gpu, queue);
  });
}

template <class Body>
cudaError_t device_call(int device, Body body) {
  return runtime_call([&](runtime& gpu) {
    const bool exists = device >= 0 && device < settings().devices && device < most_devices;
    return exists ? body(gpu) : cudaErrorInvalidDevice;
  });
}

/// Hands a call's result back through the caller's pointer.
template <class T, class Value>
cudaError_t give(T* result, const Value& value) {
  if (result == nullptr) {
    return cudaErrorInvalidValue;
  }
  *result = value;
  return cudaSuccess;
}

}  // namespace emulator::detail
