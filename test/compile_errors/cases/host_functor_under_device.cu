// compiler: nvcc
// error: calling a __host__ function("increment::operator
#include <impel/execution_policy.h>
#include <impel/for_each.h>

struct increment {
  void operator()(int& x) const { ++x; }
};

void call(int* values) { impel::for_each(impel::device, values, values + 3, increment{}); }
