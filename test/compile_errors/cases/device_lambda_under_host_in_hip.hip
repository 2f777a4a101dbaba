// compiler: hipcc
// error: reference to __device__ function
#include <impel/execution_policy.h>
#include <impel/for_each.h>

void call(int* values) {
  impel::for_each(impel::host, values, values + 3, [] __device__(int& x) { ++x; });
}
