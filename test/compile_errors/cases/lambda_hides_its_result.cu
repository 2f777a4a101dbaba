// compiler: nvcc
// error: give it a trailing return type
#include <impel/execution_policy.h>
#include <impel/transform_scan.h>

void call(float* values) {
  impel::transform_inclusive_scan(
      impel::device, values, values + 3, values, [] __device__(float x) { return x / 2; },
      impel::plus<>());
}
