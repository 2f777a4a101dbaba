// Allocating and freeing, at once or in stream order.
#include <algorithm>
#include <cstring>

#include "architecture.h"
#include "runtime.h"

namespace emulator::detail {
namespace {

std::size_t free_bytes(const runtime& gpu) {
  return settings().memory_limit - std::min(settings().memory_limit, gpu.bytes_in_use());
}

/// `new_device_bytes` is what the allocation takes from the device's free memory.
cudaError_t allocate(runtime& gpu, void** pointer, std::size_t bytes, cudaMemoryType type,
                     std::size_t new_device_bytes, cudaMemPool_t pool = nullptr) {
  if (pointer == nullptr || bytes == 0) {
    return give(pointer, nullptr);
  }
  if (gpu.allocations_until_failure != 0 && --gpu.allocations_until_failure == 0) {
    gpu.is_out_of_memory = true;
  }
  const bool has_room = !gpu.is_out_of_memory && new_device_bytes <= free_bytes(gpu);
  const int device = pool != nullptr ? gpu.pools.at(pool).device : current_device;
  *pointer = has_room ? gpu.memory.allocate(bytes, type, pool, device) : nullptr;
  return *pointer != nullptr ? cudaSuccess : cudaErrorMemoryAllocation;
}

cudaError_t allocate_now(void** pointer, std::size_t bytes, cudaMemoryType type) {
  return runtime_call([&](runtime& gpu) {
    if (const cudaError_t refusal = gpu.admit_unsafe_call(); refusal != cudaSuccess) {
      return refusal;
    }
    const std::size_t device_bytes = type == cudaMemoryTypeHost ? 0 : bytes;
    const cudaError_t error = allocate(gpu, pointer, bytes, type, device_bytes);
    if (error == cudaSuccess && bytes != 0) {
      gpu.unpooled_bytes += device_bytes;
      ++gpu.totals.allocations;
    }
    return error;
  });
}

/// The graph keeps the address, and each launch finds it full of poison.
cudaError_t allocate_in_graph(runtime& gpu, const stream_ptr& queue, void** pointer,
                              std::size_t bytes, cudaMemPool_t pool) {
  const cudaError_t error = allocate(gpu, pointer, bytes, cudaMemoryTypeDevice, bytes, pool);
  if (error != cudaSuccess || bytes == 0) {
    return error;
  }
  char* first = static_cast<char*>(*pointer);
  allocation& fresh = *gpu.memory.find(first);
  fresh.in_graph = fresh.in_capture = true;
  const auto disown = [&gpu](char* address) {
    allocation* memory = gpu.memory.find(address);
    if (memory != nullptr && memory->free_queued) {
      gpu.memory.release(address);
    }
  };
  const auto& owner = queue->capturing.in->recorded->memory.emplace_back(first, disown);
  gpu.count(*queue, &counters::allocations);
  gpu.enqueue(queue, [owner, bytes] { std::memset(owner.get(), poison, bytes); });
  queue->capturing.in->recorded->nodes.back().allocated = {bytes, first};
  return cudaSuccess;
}

cudaError_t allocate_in_order(runtime& gpu, const stream_ptr& queue, void** pointer,
                              std::size_t bytes, cudaMemPool_t handle) {
  if (settings().pools == pool_state::absent) {
    return cudaErrorNotSupported;
  }
  const auto found = gpu.pools.find(handle);
  if (found == gpu.pools.end()) {
    return cudaErrorInvalidValue;
  }
  if (queue->capturing.in) {
    return allocate_in_graph(gpu, queue, pointer, bytes, handle);
  }
  if (const cudaError_t refusal = gpu.admit_unsafe_call(); refusal != cudaSuccess) {
    return refusal;
  }
  memory_pool& pool = found->second;
  const std::size_t growth = bytes - std::min(bytes, pool.reserved - pool.used);
  const cudaError_t error = allocate(gpu, pointer, bytes, cudaMemoryTypeDevice, growth, handle);
  if (error == cudaSuccess && bytes != 0) {
    pool.reserved += growth;
    pool.used += bytes;
    gpu.count(*queue, &counters::allocations);
  }
  return error;
}

/// Marks the allocation that starts at `pointer` as freed. Null if there is none of that side.
const allocation* begin_free(runtime& gpu, void* pointer, side owner) {
  allocation* memory = gpu.memory.find(pointer);
  if (memory == nullptr || memory->first != pointer || memory->free_queued ||
      (memory->type == cudaMemoryTypeHost) != (owner == side::host)) {
    return nullptr;
  }
  memory->free_queued = true;
  if (const auto pool = gpu.pools.find(memory->pool);
      pool != gpu.pools.end() && !memory->in_graph) {
    pool->second.used -= memory->bytes;
    pool->second.being_freed += memory->bytes;
  }
  return memory;
}

void end_free(runtime& gpu, const allocation& memory) {
  if (const auto pool = gpu.pools.find(memory.pool); pool != gpu.pools.end()) {
    pool->second.being_freed -= memory.bytes;
  } else if (memory.pool == nullptr && memory.type != cudaMemoryTypeHost) {
    gpu.unpooled_bytes -= memory.bytes;
  }
  gpu.memory.release(memory.first);
}

/// Frees even when the call is planned to fail, since no caller could do anything about that leak.
template <class Body>
cudaError_t free_call(Body body) {
  const locked_runtime gpu;
  const bool is_planned = gpu->calls_until_failure == 1;
  const cudaError_t refusal = gpu->begin_call();
  const cudaError_t error = refusal == cudaSuccess || is_planned ? body(*gpu) : refusal;
  return record(is_planned ? refusal : error);
}

// Waits for the device first, except for memory from a pool, as the real runtime does.
cudaError_t free_now(void* pointer, side owner) {
  return free_call([&](runtime& gpu) {
    if (const cudaError_t refusal = gpu.admit_unsafe_call(); refusal != cudaSuccess) {
      return refusal;
    }
    const allocation* memory = begin_free(gpu, pointer, owner);
    if (memory == nullptr) {
      return pointer == nullptr ? cudaSuccess : cudaErrorInvalidValue;
    }
    if (memory->in_graph) {
      return cudaSuccess;
    }
    const cudaError_t error = memory->pool == nullptr ? gpu.wait_for_device() : cudaSuccess;
    ++gpu.totals.frees;
    end_free(gpu, *memory);
    return error;
  });
}

/// A capture can free only what a graph allocated.
cudaError_t admit_free(runtime& gpu, const stream& queue, const void* pointer) {
  if (settings().pools == pool_state::absent) {
    return cudaErrorNotSupported;
  }
  if (const cudaError_t refusal = gpu.admit_work(queue); refusal != cudaSuccess) {
    return refusal;
  }
  if (!queue.capturing.in) {
    return gpu.admit_unsafe_call();
  }
  const allocation* memory = gpu.memory.find(pointer);
  return memory == nullptr || memory->in_graph ? cudaSuccess : cudaErrorInvalidValue;
}

cudaMemPool_t new_pool(runtime& gpu, int device) {
  auto* handle = gpu.new_handle<cudaMemPool_t>();
  gpu.pools[handle].device = device;
  return handle;
}

cudaMemPool_t default_pool(runtime& gpu, int device) {
  cudaMemPool_t& pool = gpu.default_pools[device];
  if (pool == nullptr) {
    pool = new_pool(gpu, device);
  }
  return pool;
}

template <class Body>
cudaError_t pool_call(cudaMemPool_t handle, Body body) {
  return runtime_call([&](runtime& gpu) {
    const auto found = gpu.pools.find(handle);
    return found != gpu.pools.end() ? body(found->second) : cudaErrorInvalidValue;
  });
}

}  // namespace

void memory_pool::trim_to(std::size_t bytes) {
  reserved = std::min(reserved, std::max(bytes, used + being_freed));
}

std::size_t runtime::bytes_in_use() const {
  std::size_t bytes = unpooled_bytes + graph_bytes;
  for (const auto& [handle, pool] : pools) {
    bytes += pool.reserved;
  }
  return bytes;
}

}  // namespace emulator::detail

using namespace emulator::detail;

cudaError_t cudaMalloc(void** pointer, std::size_t bytes) {
  return allocate_now(pointer, bytes, cudaMemoryTypeDevice);
}

cudaError_t cudaMallocManaged(void** pointer, std::size_t bytes, unsigned /*flags*/) {
  return allocate_now(pointer, bytes, cudaMemoryTypeManaged);
}

cudaError_t cudaMallocHost(void** pointer, std::size_t bytes) {
  return allocate_now(pointer, bytes, cudaMemoryTypeHost);
}

cudaError_t cudaHostAlloc(void** pointer, std::size_t bytes, unsigned /*flags*/) {
  return cudaMallocHost(pointer, bytes);
}

cudaError_t cudaFree(void* pointer) { return free_now(pointer, side::device); }

cudaError_t cudaFreeHost(void* pointer) { return free_now(pointer, side::host); }

cudaError_t cudaHostGetDevicePointer(void** device_pointer, void* host_pointer,
                                     unsigned /*flags*/) {
  return runtime_call([&](runtime& gpu) {
    const allocation* memory = gpu.memory.find(host_pointer);
    const bool pinned = memory != nullptr && memory->type == cudaMemoryTypeHost;
    return pinned ? give(device_pointer, host_pointer) : cudaErrorInvalidValue;
  });
}

cudaError_t cudaMemGetInfo(std::size_t* free_bytes, std::size_t* total_bytes) {
  return runtime_call([&](const runtime& gpu) {
    give(free_bytes, emulator::detail::free_bytes(gpu));
    give(total_bytes, emulator::settings().memory_limit);
    return cudaSuccess;
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  return runtime_call([&](runtime& gpu) {
    const allocation* memory = gpu.memory.find(pointer);
    // CUDA does not know a graph's allocation during its capture.
    if (memory != nullptr && memory->in_capture && emulated.maker == vendor::nvidia) {
      memory = nullptr;
    }
    const cudaMemoryType type = memory != nullptr ? memory->type : cudaMemoryTypeUnregistered;
    void* address = const_cast<void*>(pointer);
    // Only CUDA gives pageable memory a device address.
    const bool is_mapped = memory != nullptr || (emulator::settings().reaches_pageable_memory &&
                                                 emulated.maker == vendor::nvidia);
    return give(attributes,
                cudaPointerAttributes{type, memory != nullptr ? memory->device : 0,
                                      is_mapped ? address : nullptr,
                                      type != cudaMemoryTypeDevice ? address : nullptr});
  });
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps* properties) {
  return device_call(properties->location.id, [&](runtime& gpu) {
    if (emulator::settings().pools == emulator::pool_state::absent) {
      return cudaErrorNotSupported;
    }
    const bool valid = properties->allocType == cudaMemAllocationTypePinned &&
                       properties->location.type == cudaMemLocationTypeDevice;
    const cudaError_t refusal = valid ? gpu.admit_unsafe_call() : cudaErrorInvalidValue;
    return refusal != cudaSuccess ? refusal : give(pool, new_pool(gpu, properties->location.id));
  });
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
  return runtime_call([&](runtime& gpu) {
    const bool is_default = std::count(gpu.default_pools, std::end(gpu.default_pools), pool) != 0;
    return !is_default && gpu.pools.erase(pool) == 1 ? cudaSuccess : cudaErrorInvalidValue;
  });
}

// Addresses are never reused, so the attributes that govern reuse change nothing.
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  return pool_call(pool, [&](memory_pool& state) {
    if (attribute == cudaMemPoolAttrReleaseThreshold) {
      state.release_threshold = *static_cast<const std::uint64_t*>(value);
    }
    return attribute <= cudaMemPoolAttrReleaseThreshold ? cudaSuccess : cudaErrorInvalidValue;
  });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  return pool_call(pool, [&](const memory_pool& state) {
    auto* bytes = static_cast<std::uint64_t*>(value);
    switch (attribute) {
      case cudaMemPoolAttrReleaseThreshold:
        return give(bytes, state.release_threshold);
      case cudaMemPoolAttrReservedMemCurrent:
        return give(bytes, state.reserved);
      case cudaMemPoolAttrUsedMemCurrent:
        return give(bytes, state.used);
      default:
        return cudaErrorNotSupported;
    }
  });
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, std::size_t bytes_to_keep) {
  return pool_call(pool, [&](memory_pool& state) {
    state.trim_to(bytes_to_keep);
    return cudaSuccess;
  });
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) {
  return device_call(device, [&](runtime& gpu) { return give(pool, default_pool(gpu, device)); });
}

cudaError_t cudaMallocFromPoolAsync(void** pointer, std::size_t bytes, cudaMemPool_t pool,
                                    cudaStream_t stream) {
  return stream_call(stream, [&](runtime& gpu, const stream_ptr& queue) {
    return allocate_in_order(gpu, queue, pointer, bytes, pool);
  });
}

cudaError_t cudaMallocAsync(void** pointer, std::size_t bytes, cudaStream_t stream) {
  return stream_call(stream, [&](runtime& gpu, const stream_ptr& queue) {
    return allocate_in_order(gpu, queue, pointer, bytes, default_pool(gpu, queue->device));
  });
}

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
  return free_call([&](runtime& gpu) {
    const stream_ptr queue = gpu.find_stream(stream);
    const cudaError_t refusal =
        queue ? admit_free(gpu, *queue, pointer) : cudaErrorInvalidResourceHandle;
    if (refusal != cudaSuccess) {
      return refusal;
    }
    const allocation* memory = begin_free(gpu, pointer, side::device);
    if (memory == nullptr) {
      return pointer == nullptr ? cudaSuccess : cudaErrorInvalidValue;
    }
    gpu.count(*queue, &emulator::counters::frees);
    if (!memory->in_graph) {
      gpu.enqueue(queue, [&gpu, memory] { end_free(gpu, *memory); });
    } else if (queue->capturing.in) {
      gpu.enqueue(queue, [pointer, bytes = memory->bytes] {
        std::memset(pointer, emulator::poison, bytes);
      });
    }
    return cudaSuccess;
  });
}
