// Turns a typed kernel call into bytes for the engine.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <utility>

#include "runtime_api.h"

namespace emulator::detail {

struct launch_shape {
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes = 0;
  void* stream = nullptr;
};

struct argument {
  const void* address;
  std::size_t size;
  std::size_t alignment;
};

/// Runs one thread, given the addresses of the copies of the callable and of its arguments.
using thread_body = void (*)(void* const* arguments);

/// `kernel` keys the attributes that `cudaFuncSetAttribute` set. HIP's launch macro has none.
cudaError_t enqueue_kernel(const launch_shape& shape, const void* kernel, thread_body body,
                           std::initializer_list<argument> arguments);

template <class Callable, class... Arguments, std::size_t... Index>
thread_body body_of(std::index_sequence<Index...> /*positions*/) {
  return [](void* const* copies) {
    (*static_cast<Callable*>(copies[0]))(*static_cast<Arguments*>(copies[Index + 1])...);
  };
}

/// Copies `callable` and `arguments` bytewise, as hardware does, and queues the grid.
template <class Callable, class... Arguments>
cudaError_t launch(const launch_shape& shape, const void* kernel, Callable callable,
                   Arguments... arguments) {
  return enqueue_kernel(
      shape, kernel, body_of<Callable, Arguments...>(std::index_sequence_for<Arguments...>{}),
      {{&callable, sizeof(Callable), alignof(Callable)},
       {__builtin_addressof(arguments), sizeof(Arguments), alignof(Arguments)}...});
}

/// What a launch by address is given. It knows the kernel's parameters, as the real runtime does.
struct kernel_handle {
  cudaError_t (*enqueue)(const launch_shape& shape, const void* handle, void** arguments);
};

inline cudaError_t launch_by_handle(const launch_shape& shape, const void* handle,
                                    void** arguments) {
  return static_cast<const kernel_handle*>(handle)->enqueue(shape, handle, arguments);
}

template <class... Parameters, std::size_t... Index>
cudaError_t launch_unpacked(const launch_shape& shape, const void* handle,
                            void (*kernel)(Parameters...), void** arguments,
                            std::index_sequence<Index...> all) {
  using pointer = decltype(kernel);
  return enqueue_kernel(shape, handle, body_of<pointer, Parameters...>(all),
                        {{static_cast<const void*>(&kernel), sizeof(pointer), alignof(pointer)},
                         {arguments[Index], sizeof(Parameters), alignof(Parameters)}...});
}

template <class... Parameters>
std::index_sequence_for<Parameters...> parameter_positions(void (*kernel)(Parameters...));

}  // namespace emulator::detail

namespace emulator {

/// Stands for a kernel's address in `cudaLaunchKernelExC`, `hipLaunchKernel` and
/// `cudaFuncSetAttribute`.
template <auto Kernel>
const void* handle_of() {
  static const detail::kernel_handle handle{
      [](const detail::launch_shape& shape, const void* self, void** arguments) {
        return detail::launch_unpacked(shape, self, Kernel, arguments,
                                       decltype(detail::parameter_positions(Kernel)){});
      }};
  return &handle;
}

}  // namespace emulator
