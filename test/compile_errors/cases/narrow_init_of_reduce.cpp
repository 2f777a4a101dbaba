// compiler: plain
// warning: the sum narrows to the type of its initial value
#include <impel/reduce.h>

int call(float* values) { return impel::reduce(values, values + 3, 0); }
