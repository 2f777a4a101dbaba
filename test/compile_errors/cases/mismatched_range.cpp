// compiler: plain
// error: no form of this algorithm takes these arguments
#include <impel/reduce.h>

int call(int* first, const int* last) { return impel::reduce(first, last); }
