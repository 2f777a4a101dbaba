// compiler: plain
// error: sum takes floats or doubles
#include <impel/sum.h>

int call(int* values) { return impel::sum(values, values + 3); }
