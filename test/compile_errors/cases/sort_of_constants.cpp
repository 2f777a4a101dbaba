// compiler: plain
// error: sorting needs iterators that can be written through
#include <impel/sort.h>

void call(const int* keys) { impel::sort(keys, keys + 3); }
