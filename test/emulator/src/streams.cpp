// Streams and events. Work runs only when a wait needs it, and then no more than it needs.
#include <algorithm>
#include <utility>

#include "random.h"
#include "report.h"
#include "runtime.h"

namespace emulator::detail {
namespace {

constexpr int polls_before_running = 8;

milestone end_of(const stream_ptr& queue) {
  return {queue, queue->completed + queue->pending.size()};
}

template <class Body>
cudaError_t event_call(cudaEvent_t handle, Body body) {
  return runtime_call([&](runtime& gpu) {
    const auto found = gpu.events.find(handle);
    return found != gpu.events.end() ? body(gpu, found->second) : cudaErrorInvalidResourceHandle;
  });
}

/// CUDA races here, and corrupts a capture's list of its events.
void take_from_capture(const event& marker) {
  const auto& holder = marker.captured.in;
  if (holder && !holder->has_ended && holder->thread != std::this_thread::get_id()) {
    fail("an event was recorded or destroyed while another thread's capture held it");
  }
}

/// `body` waits for the event or asks about it.
template <class Body>
cudaError_t awaiting_call(cudaEvent_t handle, Body body) {
  return event_call(handle, [&](runtime& gpu, const event& marker) {
    const cudaError_t refusal = marker.captured.in
                                    ? marker.captured.in->spoil(cudaErrorCapturedEvent)
                                    : gpu.admit_unsafe_call();
    return refusal != cudaSuccess ? refusal : body(gpu, marker);
  });
}

/// The same for a stream.
template <class Body>
cudaError_t awaiting_call(cudaStream_t handle, Body body) {
  return stream_call(handle, [&](runtime& gpu, const stream_ptr& queue) {
    const cudaError_t refusal = gpu.admit_wait(*queue);
    return refusal != cudaSuccess ? refusal : body(gpu, queue);
  });
}

template <class Body>
cudaError_t event_call(cudaEvent_t handle, cudaStream_t on, Body body) {
  return stream_call(on, [&](runtime& gpu, const stream_ptr& queue) {
    const auto found = gpu.events.find(handle);
    return found != gpu.events.end() ? body(gpu, queue, found->second)
                                     : cudaErrorInvalidResourceHandle;
  });
}

}  // namespace

thread_local bool inside_host_function = false;

bool milestone::reached() const { return !queue || queue->completed >= position; }

stream_ptr runtime::new_stream(bool joins_legacy) {
  const auto forgotten = [](const stream_ptr& queue) {
    return queue.use_count() == 1 && queue->pending.empty();
  };
  streams.erase(std::remove_if(streams.begin(), streams.end(), forgotten), streams.end());
  stream_ptr queue = streams.emplace_back(std::make_shared<stream>());
  queue->id = ++last_id;
  queue->device = current_device;
  queue->joins_legacy = joins_legacy;
  return queue;
}

stream_ptr runtime::find_stream(cudaStream_t handle) {
  if (handle != nullptr && handle != cudaStreamLegacy && handle != cudaStreamPerThread) {
    const auto found = stream_handles.find(handle);
    return found != stream_handles.end() ? found->second : nullptr;
  }
  stream_ptr& implicit = handle == cudaStreamPerThread
                             ? per_thread_streams[{std::this_thread::get_id(), current_device}]
                             : legacy_streams[current_device];
  if (!implicit) {
    implicit = new_stream(true);
    implicit->is_legacy = handle != cudaStreamPerThread;
  }
  return implicit;
}

milestone runtime::enqueue(const stream_ptr& queue, std::function<void()> work, side runs_on,
                           const milestone& after) {
  if (capture_point& point = queue->capturing; point.in) {
    std::deque<graph::node>& nodes = point.in->recorded->nodes;
    nodes.push_back({std::move(work), runs_on, std::exchange(point.frontier, {nodes.size()})});
    return {};
  }
  operation next{std::move(work), runs_on, {}};
  if (!after.reached()) {
    next.after.push_back(after);
  }
  for (const stream_ptr& other : streams) {
    const bool ordered =
        (queue->is_legacy && other->joins_legacy) || (other->is_legacy && queue->joins_legacy);
    if (ordered && other->device == queue->device && other != queue && !other->pending.empty()) {
      next.after.push_back(end_of(other));
    }
  }
  if (next.work) {
    queue->polls = 0;
  }
  if (next.work || !next.after.empty()) {
    queue->pending.push_back(std::move(next));
  }
  return end_of(queue);
}

void runtime::count(stream& queue, std::size_t counters::*counter) {
  ++(queue.counts.*counter);
  ++(totals.*counter);
}

void runtime::run_next(stream& queue) {
  const operation& next = queue.pending.front();
  if (next.work && fault == cudaSuccess && next.runs_on == side::device) {
    memory.open_device_memory();
    next.work();
    memory.close_device_memory();
  } else if (next.work && fault == cudaSuccess) {
    // A host function may block until another thread has made some runtime call.
    queue.in_host_function = inside_host_function = true;
    mutex.unlock();
    next.work();
    mutex.lock();
    queue.in_host_function = inside_host_function = false;
    host_function_ended.notify_all();
  }
  queue.pending.pop_front();
  ++queue.completed;
}

void runtime::run_until(const milestone& goal) {
  while (!goal.reached()) {
    stream& queue = *goal.queue;
    std::vector<milestone>& after = queue.pending.front().after;
    if (queue.in_host_function) {
      host_function_ended.wait(mutex);
    } else if (after.empty()) {
      run_next(queue);
    } else if (after.back().reached()) {
      after.pop_back();
    } else {
      run_until(milestone(after.back()));
    }
  }
}

cudaError_t runtime::end_wait() {
  for (auto& [handle, pool] : pools) {
    pool.trim_to(pool.release_threshold);
  }
  return fault;
}

cudaError_t runtime::wait_for(const milestone& goal) {
  count(*goal.queue, &counters::waits);
  run_until(goal);
  return end_wait();
}

cudaError_t runtime::wait_for_device() {
  ++totals.waits;
  ++totals.device_waits;
  std::vector<milestone> goals;
  for (const stream_ptr& queue : streams) {
    goals.insert(goals.begin() + random_below(goals.size() + 1), end_of(queue));
  }
  for (const milestone& goal : goals) {
    run_until(goal);
  }
  return end_wait();
}

cudaError_t runtime::poll(const milestone& goal) {
  if (!goal.reached() && ++goal.queue->polls < polls_before_running) {
    return cudaErrorNotReady;
  }
  run_until(goal);
  return fault;
}

}  // namespace emulator::detail

using namespace emulator::detail;

cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

// Takes the lowest free handle, because the real runtimes reuse theirs.
cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return runtime_call([&](runtime& gpu) {
    for (std::uintptr_t address = 0x100;; address += 0x100) {
      auto* handle = reinterpret_cast<cudaStream_t>(address);
      if (gpu.stream_handles.count(handle) == 0) {
        gpu.stream_handles[handle] = gpu.new_stream((flags & cudaStreamNonBlocking) == 0);
        return give(stream, handle);
      }
    }
  });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return runtime_call([&](runtime& gpu) {
    return gpu.stream_handles.erase(stream) == 1 ? cudaSuccess : cudaErrorInvalidResourceHandle;
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return awaiting_call(stream, [](runtime& gpu, const stream_ptr& queue) {
    return gpu.wait_for(queue->is_legacy ? gpu.enqueue(queue, {}) : end_of(queue));
  });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return awaiting_call(
      stream, [](runtime& gpu, const stream_ptr& queue) { return gpu.poll(end_of(queue)); });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned /*flags*/) {
  return event_call(event, stream,
                    [](runtime& gpu, const stream_ptr& queue, const struct event& awaited) {
                      if (queue->capturing.in || awaited.captured.in) {
                        return gpu.join_capture(*queue, awaited);
                      }
                      gpu.enqueue(queue, {}, side::device, awaited.recorded);
                      return cudaSuccess;
                    });
}

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int* device) {
  return stream_call(stream, [&](runtime& /*gpu*/, const stream_ptr& queue) {
    const auto& capture = queue->capturing.in;
    return capture ? capture->spoil(cudaErrorStreamCaptureUnsupported)
                   : give(device, queue->device);
  });
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long* id) {
  return stream_call(
      stream, [&](runtime& /*gpu*/, const stream_ptr& queue) { return give(id, queue->id); });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  return stream_call(stream, [&](runtime& gpu, const stream_ptr& queue) {
    const auto call = [function, data] { function(data); };
    gpu.enqueue(queue, call, side::host);
    return cudaSuccess;
  });
}

cudaError_t cudaEventCreate(cudaEvent_t* event) {
  return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return runtime_call([&](runtime& gpu) {
    auto* handle = gpu.new_handle<cudaEvent_t>();
    gpu.events[handle].device = current_device;
    gpu.events[handle].timed = (flags & cudaEventDisableTiming) == 0;
    return give(event, handle);
  });
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return event_call(event, [&](runtime& gpu, const struct event& marker) {
    take_from_capture(marker);
    gpu.events.erase(event);
    return cudaSuccess;
  });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return event_call(event, stream, [](runtime& gpu, const stream_ptr& queue, struct event& marker) {
    if (queue->device != marker.device) {
      return cudaErrorInvalidResourceHandle;
    }
    if (marker.captured.in != queue->capturing.in) {
      take_from_capture(marker);
    }
    marker.captured = queue->capturing;
    if (marker.captured.in) {
      return cudaSuccess;
    }
    std::function<void()> stamp;
    if (marker.timed) {
      marker.reached_at = std::make_shared<event::time>();
      stamp = [time = marker.reached_at] { *time = std::chrono::steady_clock::now(); };
    }
    marker.recorded = gpu.enqueue(queue, stamp);
    return cudaSuccess;
  });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return awaiting_call(event, [](runtime& gpu, const struct event& marker) {
    return gpu.poll(milestone(marker.recorded));
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return awaiting_call(event, [](runtime& gpu, const struct event& marker) {
    return marker.recorded.queue ? gpu.wait_for(milestone(marker.recorded)) : cudaSuccess;
  });
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return event_call(start, [&](runtime& gpu, const event& first) {
    const auto last = gpu.events.find(end);
    if (last == gpu.events.end() || !first.reached_at || !last->second.reached_at) {
      return cudaErrorInvalidResourceHandle;
    }
    if (!first.recorded.reached() || !last->second.recorded.reached()) {
      return cudaErrorNotReady;
    }
    const std::chrono::duration<float, std::milli> elapsed =
        *last->second.reached_at - *first.reached_at;
    return give(milliseconds, elapsed.count());
  });
}
