// compiler: hipcc
// error: no matching function for call to object of type 'increment'
#include <impel/execution_policy.h>
#include <impel/for_each.h>

struct increment {
  void operator()(int& x) const { ++x; }
};

void call(int* values) { impel::for_each(impel::device, values, values + 3, increment{}); }
