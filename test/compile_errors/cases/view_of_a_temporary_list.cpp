// compiler: plain
// error: a view would outlive this temporary container
#include <impel/ranges/views.h>

auto call(int x) { return impel::zip(std::initializer_list<int>{x, x}); }
