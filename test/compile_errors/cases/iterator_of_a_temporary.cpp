// compiler: plain
// error: this iterator would outlive its temporary container
#include <impel/ranges.h>

#include <vector>

int call() { return *impel::max_element(impel::seq, std::vector<int>{1, 9, 3}); }
