// compiler: plain
// error: this algorithm needs random-access iterators
#include <impel/sort.h>

#include <list>

void call(std::list<int>& list) { impel::sort(list.begin(), list.end()); }
