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

}  // namespace emulator::detail
