// compiler: plain
// error: compile it with nvcc
#include <impel/execution_policy.h>
#include <impel/reduce.h>

int call(int* values) { return impel::reduce(impel::cuda::par, values, values + 3); }
