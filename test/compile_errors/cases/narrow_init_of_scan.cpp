// compiler: plain
// warning: the sum narrows to the type of its initial value
#include <impel/scan.h>

#include <cstdint>

void call(std::int64_t* values) { impel::exclusive_scan(values, values + 3, values, 0); }
