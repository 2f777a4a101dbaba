// The launches that the device accepts, and what it allows each kernel.
#include <algorithm>
#include <climits>
#include <cstring>
#include <utility>

#include "architecture.h"
#include "grid.h"
#include "pages.h"
#include "runtime.h"

namespace emulator::detail {
namespace {

constexpr std::size_t max_argument_bytes = 4096;

std::uint64_t volume(dim3 shape) { return std::uint64_t{shape.x} * shape.y * shape.z; }

bool is_valid(const launch_shape& shape) {
  const bool block_fits = volume(shape.block) != 0 && volume(shape.block) <= max_threads_per_block;
  const bool grid_fits = volume(shape.grid) != 0 && shape.grid.x <= INT_MAX &&
                         std::max(shape.grid.y, shape.grid.z) <= max_grid_height;
  // AMD counts a grid in threads, in 32 bits.
  const bool countable =
      emulated.maker != vendor::amd || std::uint64_t{shape.grid.x} * shape.block.x <= UINT_MAX;
  return block_fits && grid_fits && countable;
}

std::size_t shared_bytes_allowed(const runtime& gpu, const void* kernel) {
  const auto opt_in = gpu.shared_memory_opt_ins.find({kernel, current_device});
  const bool opted_in = emulated.maker != vendor::amd && opt_in != gpu.shared_memory_opt_ins.end();
  return std::min({opted_in ? opt_in->second : shared_bytes_without_opt_in(),
                   settings().shared_memory_per_block, max_shared_bytes});
}

/// Bytewise copies of a launch's callable and arguments.
class argument_copies {
 public:
  explicit argument_copies(std::initializer_list<argument> originals) {
    std::size_t room = 0;
    for (const argument& original : originals) {
      room += original.size + original.alignment;
    }
    bytes_.resize(room);
    void* next = bytes_.data();
    for (const argument& original : originals) {
      std::align(original.alignment, original.size, next, room);
      addresses_.push_back(std::memcpy(next, original.address, original.size));
      next = static_cast<char*>(next) + original.size;
      room -= original.size;
    }
  }

  void* const* addresses() const { return addresses_.data(); }

 private:
  std::vector<char> bytes_;
  std::vector<void*> addresses_;
};

std::size_t parameter_bytes(std::initializer_list<argument> callable_and_arguments) {
  std::size_t bytes = 0;
  std::for_each(callable_and_arguments.begin() + 1, callable_and_arguments.end(),
                [&](const argument& next) { bytes = round_up(bytes, next.alignment) + next.size; });
  return bytes;
}

}  // namespace

cudaError_t enqueue_kernel(const launch_shape& shape, const void* kernel, thread_body body,
                           std::initializer_list<argument> arguments) {
  auto* const handle = static_cast<cudaStream_t>(shape.stream);
  return stream_call(handle, [&](runtime& gpu, const stream_ptr& queue) {
    if (queue->device != current_device) {
      return cudaErrorInvalidResourceHandle;
    }
    if (!is_valid(shape)) {
      return cudaErrorInvalidConfiguration;
    }
    if (shape.shared_bytes > shared_bytes_allowed(gpu, kernel) ||
        parameter_bytes(arguments) > max_argument_bytes) {
      return cudaErrorInvalidValue;
    }
    gpu.count(*queue, &counters::launches);
    if (kernel == nullptr) {
      gpu.count(*queue, &counters::macro_launches);
    }
    gpu.enqueue(queue, [&gpu, shape, body, device = queue->device,
                        copies = std::make_shared<argument_copies>(arguments)] {
      gpu.memory.close_other_devices(device);
      if (!run_grid(shape, body, copies->addresses())) {
        gpu.fault = cudaErrorLaunchFailure;
      }
      gpu.totals.lone_releases += std::exchange(lone_releases, 0);
      gpu.memory.open_device_memory();
      if (settings().pools == pool_state::lossy) {
        gpu.memory.wipe_pooled_memory();
      }
    });
    return cudaSuccess;
  });
}

}  // namespace emulator::detail

using namespace emulator::detail;

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  return runtime_call([&](runtime& gpu) {
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) {
      return cudaSuccess;
    }
    const auto bytes = static_cast<std::size_t>(value);
    if (bytes > emulator::settings().shared_memory_per_block) {
      return cudaErrorInvalidValue;
    }
    gpu.shared_memory_opt_ins[{kernel, current_device}] = bytes;
    return cudaSuccess;
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel,
                                                          int threads, std::size_t shared_bytes) {
  return runtime_call([&](const runtime& gpu) {
    if (threads <= 0) {
      return cudaErrorInvalidValue;
    }
    const bool fits =
        threads <= max_threads_per_block && shared_bytes <= shared_bytes_allowed(gpu, kernel);
    return give(blocks, fits ? occupancy(threads, shared_bytes) : 0);
  });
}
