// compiler: nvcc
// error: a __device__ lambda cannot run under a CPU policy
#include <impel/execution_policy.h>
#include <impel/for_each.h>

void call(int* values) {
  impel::for_each(impel::seq, values, values + 3, [] __device__(int& x) { ++x; });
}
