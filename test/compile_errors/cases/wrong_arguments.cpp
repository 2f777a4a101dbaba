// compiler: plain
// error: no form of this algorithm takes these arguments
#include <impel/transform.h>

void call(int* values) { impel::transform(values, values + 3, values); }
