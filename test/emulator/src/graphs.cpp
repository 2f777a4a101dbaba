// Stream capture, the calls that it forbids, and the graphs that it makes.
#include <algorithm>
#include <utility>

#include "architecture.h"
#include "random.h"
#include "runtime.h"

namespace emulator::detail {
namespace {

thread_local cudaStreamCaptureMode thread_mode = cudaStreamCaptureModeGlobal;

/// Invalidates the capture of each stream that `forbids` a call, which then gets `error`.
template <class Rule>
cudaError_t spoil_captures(const runtime& gpu, cudaError_t error, Rule forbids) {
  cudaError_t result = cudaSuccess;
  for (const stream_ptr& queue : gpu.streams) {
    if (queue->capturing.in && forbids(*queue)) {
      result = queue->capturing.in->spoil(error);
    }
  }
  return result;
}

/// Whether every node comes before the point where the capture ends.
bool is_joined(const graph& recorded, node_set reached) {
  for (std::size_t i = recorded.nodes.size(); i-- > 0;) {
    if (reached.count(i) == 0) {
      return false;
    }
    reached.insert(recorded.nodes[i].after.begin(), recorded.nodes[i].after.end());
  }
  return true;
}

/// One of the orders that the nodes' dependencies allow.
std::vector<std::size_t> shuffled_order(const graph& recorded) {
  std::vector<std::size_t> order;
  for (const graph::node& node : recorded.nodes) {
    const auto last_needed = std::find_if(order.rbegin(), order.rend(), [&](std::size_t earlier) {
      return node.after.count(earlier) != 0;
    });
    const auto choices = static_cast<std::size_t>(last_needed - order.rbegin()) + 1;
    order.insert(last_needed.base() + random_below(choices), order.size());
  }
  return order;
}

std::size_t allocated_bytes(const graph& recorded) {
  std::size_t bytes = 0;
  for (const graph::node& node : recorded.nodes) {
    bytes += node.allocated.bytesize;
  }
  return bytes;
}

/// For the calls that a stream takes whatever the state of its capture.
template <class Body>
cudaError_t capture_call(cudaStream_t handle, Body body) {
  return runtime_call([&](runtime& gpu) {
    const stream_ptr queue = gpu.find_stream(handle);
    return queue ? body(gpu, *queue) : cudaErrorInvalidResourceHandle;
  });
}

template <class Body>
cudaError_t graph_call(const void* handle, Body body) {
  return runtime_call([&](runtime& gpu) {
    const auto found = gpu.graphs.find(handle);
    return found != gpu.graphs.end() ? body(gpu, found->second) : cudaErrorInvalidValue;
  });
}

template <class Handle>
cudaError_t give_graph(runtime& gpu, Handle* result, std::shared_ptr<const graph> recorded) {
  const auto handle = gpu.new_handle<Handle>();
  gpu.graphs[handle] = std::move(recorded);
  return give(result, handle);
}

cudaError_t destroy_graph(const void* handle) {
  return runtime_call([&](runtime& gpu) {
    return gpu.graphs.erase(handle) == 1 ? cudaSuccess : cudaErrorInvalidValue;
  });
}

}  // namespace

cudaError_t runtime::admit_work(const stream& queue) {
  if (queue.capturing.in) {
    return queue.capturing.in->is_valid ? cudaSuccess : cudaErrorStreamCaptureInvalidated;
  }
  return spoil_captures(*this, cudaErrorStreamCaptureImplicit, [&](const stream& other) {
    return queue.is_legacy && other.joins_legacy && other.device == queue.device;
  });
}

cudaError_t runtime::admit_unsafe_call() {
  return spoil_captures(*this, cudaErrorStreamCaptureUnsupported, [](const stream& other) {
    const capture& open = *other.capturing.in;
    if (thread_mode == cudaStreamCaptureModeRelaxed || open.mode == cudaStreamCaptureModeRelaxed) {
      return false;
    }
    return open.thread == std::this_thread::get_id() ||
           (open.mode == cudaStreamCaptureModeGlobal && thread_mode == cudaStreamCaptureModeGlobal);
  });
}

cudaError_t runtime::admit_wait(const stream& queue) {
  return queue.capturing.in ? queue.capturing.in->spoil(cudaErrorStreamCaptureUnsupported)
                            : admit_unsafe_call();
}

cudaError_t runtime::admit_device_wait() {
  return spoil_captures(*this, cudaErrorStreamCaptureUnsupported,
                        [](const stream& other) { return other.device == current_device; });
}

cudaError_t runtime::join_capture(stream& queue, const event& awaited) {
  capture_point& own = queue.capturing;
  const capture_point& other = awaited.captured;
  if (!other.in) {
    return awaited.recorded.queue ? own.in->spoil(cudaErrorStreamCaptureIsolation) : cudaSuccess;
  }
  if (other.in->has_ended) {
    return cudaErrorInvalidValue;
  }
  if (queue.is_legacy) {
    return other.in->spoil(cudaErrorStreamCaptureImplicit);
  }
  if (own.in && own.in != other.in) {
    return own.in->spoil(other.in->spoil(cudaErrorStreamCaptureMerge));
  }
  own.in = other.in;
  own.frontier.insert(other.frontier.begin(), other.frontier.end());
  return cudaSuccess;
}

}  // namespace emulator::detail

using namespace emulator::detail;

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
  return capture_call(stream, [&](runtime& gpu, struct stream& queue) {
    if (queue.is_legacy || queue.capturing.in) {
      return queue.is_legacy ? cudaErrorStreamCaptureUnsupported : cudaErrorIllegalState;
    }
    queue.capturing.in =
        std::make_shared<capture>(capture{&queue, mode, std::this_thread::get_id()});
    return give_graph(gpu, &queue.capturing.in->handle, queue.capturing.in->recorded);
  });
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
  return capture_call(stream, [&](runtime& gpu, const struct stream& queue) {
    give(graph, nullptr);
    const capture_point end = queue.capturing;
    if (!end.in) {
      return cudaErrorIllegalState;
    }
    if (end.in->origin != &queue) {
      return end.in->spoil(cudaErrorStreamCaptureUnmatched);
    }
    if (end.in->mode != cudaStreamCaptureModeRelaxed &&
        end.in->thread != std::this_thread::get_id()) {
      return cudaErrorStreamCaptureWrongThread;
    }
    end.in->has_ended = true;
    for (const stream_ptr& member : gpu.streams) {
      if (member->capturing.in == end.in) {
        member->capturing = {};
      }
    }
    const auto recorded = std::move(end.in->recorded);
    gpu.graphs.erase(end.in->handle);
    for (const auto& address : recorded->memory) {
      allocation& memory = *gpu.memory.find(address.get());
      memory.in_capture = false;
      if (!std::exchange(memory.free_queued, true)) {
        recorded->left_allocated.push_back(address.get());
      }
    }
    if (!end.in->is_valid) {
      return cudaErrorStreamCaptureInvalidated;
    }
    return is_joined(*recorded, end.frontier) ? give_graph(gpu, graph, recorded)
                                              : cudaErrorStreamCaptureUnjoined;
  });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  return capture_call(stream, [&](runtime& /*gpu*/, const struct stream& queue) {
    if (!queue.capturing.in) {
      return give(status, cudaStreamCaptureStatusNone);
    }
    return give(status, queue.capturing.in->is_valid ? cudaStreamCaptureStatusActive
                                                     : cudaStreamCaptureStatusInvalidated);
  });
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus* status,
                                     unsigned long long* /*id*/, cudaGraph_t* graph) {
  const cudaError_t error = cudaStreamIsCapturing(stream, status);
  if (error != cudaSuccess || *status != cudaStreamCaptureStatusActive) {
    return error;
  }
  return give(graph, locked_runtime()->find_stream(stream)->capturing.in->handle);
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* mode) {
  std::swap(thread_mode, *mode);
  return cudaSuccess;
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, std::size_t* count) {
  return graph_call(graph, [&](runtime& /*gpu*/, const auto& recorded) {
    const std::size_t listed = nodes != nullptr ? std::min(*count, recorded->nodes.size()) : 0;
    for (std::size_t i = 0; i < listed; ++i) {
      nodes[i] = reinterpret_cast<cudaGraphNode_t>(const_cast<graph::node*>(&recorded->nodes[i]));
    }
    return give(count, nodes != nullptr ? listed : recorded->nodes.size());
  });
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType* type) {
  const bool allocates = reinterpret_cast<const graph::node*>(node)->allocated.dptr != nullptr;
  return give(type, allocates ? cudaGraphNodeTypeMemAlloc : cudaGraphNodeTypeKernel);
}

cudaError_t cudaGraphMemAllocNodeGetParams(cudaGraphNode_t node,
                                           cudaMemAllocNodeParams* allocated) {
  return give(allocated, reinterpret_cast<const graph::node*>(node)->allocated);
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* runnable, cudaGraph_t graph,
                                          unsigned long long flags) {
  return graph_call(graph, [&](runtime& gpu, const auto& recorded) {
    return flags == 0 ? give_graph(gpu, runnable, recorded) : cudaErrorNotSupported;
  });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t runnable, cudaStream_t stream) {
  return stream_call(stream, [&](runtime& gpu, const stream_ptr& queue) {
    const auto found = gpu.graphs.find(runnable);
    if (found == gpu.graphs.end()) {
      return cudaErrorInvalidValue;
    }
    const auto& recorded = found->second;
    for (char* address : recorded->left_allocated) {
      if (!std::exchange(gpu.memory.find(address)->free_queued, false)) {
        return cudaErrorInvalidValue;
      }
    }
    gpu.count(*queue, &emulator::counters::graph_launches);
    if (emulated.maker == vendor::nvidia) {
      gpu.graph_bytes = std::max(gpu.graph_bytes, allocated_bytes(*recorded));
    }
    for (const std::size_t i : shuffled_order(*recorded)) {
      const auto work = [recorded, i] { recorded->nodes[i].work(); };
      gpu.enqueue(queue, work, recorded->nodes[i].runs_on);
    }
    return cudaSuccess;
  });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) { return destroy_graph(graph); }

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t runnable) { return destroy_graph(runnable); }

cudaError_t cudaDeviceGraphMemTrim(int device) {
  return device_call(device, [](runtime& gpu) {
    gpu.graph_bytes = 0;
    return cudaSuccess;
  });
}

cudaError_t cudaUserObjectCreate(cudaUserObject_t* object, void* data, cudaHostFn_t destroy,
                                 unsigned references, unsigned /*flags*/) {
  return runtime_call([&](runtime& gpu) {
    if (references != 1) {
      return cudaErrorNotSupported;
    }
    auto* handle = gpu.new_handle<cudaUserObject_t>();
    gpu.unowned_user_objects[handle] = {data, destroy};
    return give(object, handle);
  });
}

cudaError_t cudaGraphRetainUserObject(cudaGraph_t graph, cudaUserObject_t object,
                                      unsigned references, unsigned flags) {
  return graph_call(graph, [&](runtime& gpu, const auto& recorded) {
    if (references != 1 || flags != cudaGraphUserObjectMove) {
      return cudaErrorNotSupported;
    }
    const auto taken = gpu.unowned_user_objects.extract(object);
    if (taken.empty()) {
      return cudaErrorInvalidValue;
    }
    recorded->user_objects.emplace_back(taken.mapped().first, taken.mapped().second);
    return cudaSuccess;
  });
}
