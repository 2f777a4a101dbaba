// compiler: runtime_only
// error: this call needs a GPU kernel
#include <impel/device_ptr.h>
#include <impel/reduce.h>

int call(impel::device_ptr<int> values) { return impel::reduce(values, values + 3); }
