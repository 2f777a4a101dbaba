// Copies and memsets, which wait in just the cases where the real runtime promises to.
#include <cstring>
#include <optional>
#include <vector>

#include "runtime.h"

namespace emulator::detail {
namespace {

enum class call_form { blocking, async };

/// The kind of memory that a range lies in, or nothing if it overruns or has been freed.
std::optional<cudaMemoryType> type_of(runtime& gpu, const void* first, std::size_t bytes) {
  if (first != nullptr && !address_space::holds(first)) {
    return cudaMemoryTypeUnregistered;
  }
  const allocation* memory = gpu.memory.find(first);
  if (memory == nullptr || memory->free_queued) {
    return std::nullopt;
  }
  const auto offset = static_cast<std::size_t>(static_cast<const char*>(first) - memory->first);
  return bytes <= memory->bytes - offset ? std::optional(memory->type) : std::nullopt;
}

bool kind_fits(cudaMemcpyKind kind, cudaMemoryType to, cudaMemoryType from) {
  const auto fits = [](cudaMemoryType type, bool said_device) {
    return type != (said_device ? cudaMemoryTypeUnregistered : cudaMemoryTypeDevice);
  };
  const bool within_device = kind == cudaMemcpyDeviceToDevice;
  return kind == cudaMemcpyDefault || (fits(to, within_device || kind == cudaMemcpyHostToDevice) &&
                                       fits(from, within_device || kind == cudaMemcpyDeviceToHost));
}

bool on_host(cudaMemoryType type) {
  return type == cudaMemoryTypeUnregistered || type == cudaMemoryTypeHost;
}

// The call returns once the source is staged, which is before the bytes reach the device.
cudaError_t upload_pageable(runtime& gpu, const stream_ptr& queue, void* to, const void* from,
                            std::size_t bytes, call_form form) {
  const cudaError_t error =
      form == call_form::blocking ? gpu.wait_for(gpu.enqueue(queue, {})) : cudaSuccess;
  const char* source = static_cast<const char*>(from);
  gpu.enqueue(queue, [to, staged = std::vector<char>(source, source + bytes)] {
    std::memcpy(to, staged.data(), staged.size());
  });
  return error;
}

cudaError_t copy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
                 cudaStream_t handle, call_form form) {
  return stream_call(handle, [&](runtime& gpu, const stream_ptr& queue) {
    if (bytes == 0) {
      return cudaSuccess;
    }
    const auto target = type_of(gpu, to, bytes);
    const auto source = type_of(gpu, from, bytes);
    if (!target || !source || !kind_fits(kind, *target, *source)) {
      return cudaErrorInvalidValue;
    }
    gpu.count(*queue, &counters::copies);
    // A graph holds the addresses alone, and reads even pageable memory at each launch.
    if (queue->capturing.in) {
      gpu.enqueue(queue, [=] { std::memmove(to, from, bytes); });
      return cudaSuccess;
    }
    if (source == cudaMemoryTypeUnregistered && target == cudaMemoryTypeDevice) {
      return upload_pageable(gpu, queue, to, from, bytes, form);
    }
    const milestone copied = gpu.enqueue(queue, [=] { std::memmove(to, from, bytes); });
    const bool pageable =
        target == cudaMemoryTypeUnregistered || source == cudaMemoryTypeUnregistered;
    const bool within_device = target == cudaMemoryTypeDevice && source == cudaMemoryTypeDevice;
    const bool waits = pageable || (on_host(*target) && on_host(*source)) ||
                       (form == call_form::blocking && !within_device);
    return waits ? gpu.wait_for(copied) : cudaSuccess;
  });
}

cudaError_t set(void* to, int value, std::size_t bytes, cudaStream_t handle, call_form form) {
  return stream_call(handle, [&](runtime& gpu, const stream_ptr& queue) {
    if (bytes == 0) {
      return cudaSuccess;
    }
    const auto target = type_of(gpu, to, bytes);
    if (!target || target == cudaMemoryTypeUnregistered) {
      return cudaErrorInvalidValue;
    }
    gpu.count(*queue, &counters::memsets);
    const milestone done = gpu.enqueue(queue, [=] { std::memset(to, value, bytes); });
    const bool waits = form == call_form::blocking && target != cudaMemoryTypeDevice;
    return waits ? gpu.wait_for(done) : cudaSuccess;
  });
}

}  // namespace
}  // namespace emulator::detail

using namespace emulator::detail;

cudaError_t cudaMemcpy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) {
  return copy(to, from, bytes, kind, nullptr, call_form::blocking);
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return copy(to, from, bytes, kind, stream, call_form::async);
}

cudaError_t cudaMemset(void* to, int value, std::size_t bytes) {
  return set(to, value, bytes, nullptr, call_form::blocking);
}

cudaError_t cudaMemsetAsync(void* to, int value, std::size_t bytes, cudaStream_t stream) {
  return set(to, value, bytes, stream, call_form::async);
}
