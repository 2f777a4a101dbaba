// compiler: drop_in
// silent
#include <impel/reduce.h>

int call(float* values) { return thrust::reduce(values, values + 3, 0); }
