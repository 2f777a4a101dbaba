// compiler: nvcc
// errors: one on each line that says so
#include <impel/device_vector.h>
#include <impel/ranges.h>

using namespace impel;

void mistakes(device_vector<int>& a) {
  count(device, a | filter([](int x) { return x > 0; }));  // says: cannot run a plain lambda
  a | transform([] __device__(int x) { return x; });       // says: give it a trailing return type
}
