// A program in HIP's own launch syntax, for tools/emulate-hip to build. It exits with 0 if right.
#include <hip/hip_runtime.h>

#include <cstring>

namespace kernels {

template <int Threads, class T>
__global__ void reverse(T* values) {
  extern __shared__ T staged[];
  staged[threadIdx.x] = values[threadIdx.x];
  __syncthreads();
  values[threadIdx.x] = staged[Threads - 1 - threadIdx.x];
}

}  // namespace kernels

__global__ void number(int* values) { values[threadIdx.x] = static_cast<int>(threadIdx.x); }

int main() {
  int* values = nullptr;
  hipMalloc(&values, 100 * sizeof(int));
  number<<<1, 100>>>(values);
  kernels::reverse<100><<<dim3(1), dim3(100), 100 * sizeof(int), nullptr>>>(values);
  int first = 0;
  hipMemcpy(&first, values, sizeof(int), hipMemcpyDeviceToHost);
  const bool text_is_untouched = std::strlen("k<<<1, 1>>>()") == 13;
  return first == 99 && text_is_untouched ? 0 : 1;
}
