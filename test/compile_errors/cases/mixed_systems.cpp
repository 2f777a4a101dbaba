// compiler: emulated
// error: this call mixes host and device iterators
#include <impel/device_ptr.h>
#include <impel/equal.h>

bool call(int* host, impel::device_ptr<int> device) { return impel::equal(host, host + 3, device); }
