// compiler: plain
// error: a view would outlive this temporary container
#include <impel/ranges/views.h>

#include <vector>

auto call() { return impel::zip(std::vector<int>(3), impel::iota(3)); }
