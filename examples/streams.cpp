// par.on(stream) puts a call on that stream, in order with the stream's other work.
// Cost: two passes and two waits for each stream, and no memory but the vectors.
// build: cuda
#include <cuda_runtime.h>
#include <impel/count.h>
#include <impel/device_vector.h>
#include <impel/execution_policy.h>
#include <impel/for_each.h>

#include "check.h"

struct triple {
  IMPEL_HOST_DEVICE void operator()(unsigned char& byte) const { byte *= 3; }
};

struct lane {
  cudaStream_t stream = nullptr;
  impel::device_vector<unsigned char> bytes = impel::device_vector<unsigned char>(1 << 16);
};

int main() {
  lane lanes[2];
  for (lane& each : lanes) {
    // Such a stream keeps no order with the default one: only a call on it follows the memset.
    const cudaError_t status = cudaStreamCreateWithFlags(&each.stream, cudaStreamNonBlocking);
    example::check(status == cudaSuccess, "a stream is created");
    cudaMemsetAsync(impel::raw_pointer_cast(each.bytes.data()), 7, each.bytes.size(), each.stream);
  }
  for (lane& each : lanes) {
    impel::for_each(impel::cuda::par.on(each.stream), each.bytes.begin(), each.bytes.end(),
                    triple{});
  }
  for (lane& each : lanes) {
    example::check(impel::count(each.bytes.begin(), each.bytes.end(), 21) == 1 << 16,
                   "for_each ran after its own stream's memset");
    cudaStreamDestroy(each.stream);
  }
}
