// par returns when the work is done. par_nosync returns at once, unless it has a value to return.
// Cost: three passes, of which two wait, and no memory but the vector.
// build: cuda
#include <cuda_runtime.h>
#include <impel/device_vector.h>
#include <impel/execution_policy.h>
#include <impel/for_each.h>
#include <impel/reduce.h>

#include <cstdio>

#include "check.h"

struct increment {
  IMPEL_HOST_DEVICE void operator()(int& item) const { ++item; }
};

int main() {
  constexpr int n = 1 << 16;
  impel::device_vector<int> items(n);
  cudaStream_t stream = nullptr;
  example::check(cudaStreamCreate(&stream) == cudaSuccess, "a stream is created");
  const auto is_idle = [&] { return cudaStreamQuery(stream) == cudaSuccess; };

  impel::for_each(impel::cuda::par.on(stream), items.begin(), items.end(), increment{});
  example::check(is_idle(), "par leaves nothing on the stream");

  const auto nosync = impel::cuda::par_nosync.on(stream);
  impel::for_each(nosync, items.begin(), items.end(), increment{});
  std::printf("par_nosync has returned, and the GPU %s\n",
              is_idle() ? "happens to be done" : "is still at work");

  example::check(impel::reduce(nosync, items.begin(), items.end()) == 2 * n,
                 "reduce has a value to return, so it waits for it even under par_nosync");
  cudaStreamDestroy(stream);
}
