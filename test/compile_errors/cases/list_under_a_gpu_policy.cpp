// compiler: emulated
// error: a GPU policy needs random-access iterators
#include <impel/execution_policy.h>
#include <impel/reduce.h>

#include <list>

int call(std::list<int>& list) { return impel::reduce(impel::device, list.begin(), list.end()); }
