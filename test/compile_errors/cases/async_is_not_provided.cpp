// compiler: drop_in
// error: thrust::async is not provided
#include <thrust/async/reduce.h>

void call(int* values) { thrust::async::reduce(thrust::device, values, values + 3); }
