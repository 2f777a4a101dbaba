// compiler: plain
// error: no form of this algorithm takes these arguments
#include <impel/reduce.h>

double call(double* values) { return impel::reduce<double*, double>(values, values + 3, 0); }
