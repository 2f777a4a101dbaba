// Calls CUB at its best: with its scratch taken beforehand, off the clock.
#pragma once

#include <stdexcept>

#include "../harness/data.h"

namespace bench {

inline void require_success(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

/// Times `call(scratch, bytes)`, which returns CUB's status, and a wait for it.
template <class Call>
void measure_cub(
    timer& clock, Call call, const std::function<void()>& prepare = [] {}) {
  std::size_t bytes = 0;
  require_success(call(nullptr, bytes));
  thrust::device_vector<char> scratch(bytes + 1);
  clock.measure(prepare, [&] {
    require_success(call(thrust::raw_pointer_cast(scratch.data()), bytes));
    require_success(cudaStreamSynchronize(nullptr));
  });
}

}  // namespace bench
