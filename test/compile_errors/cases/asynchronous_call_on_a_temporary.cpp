// compiler: plain
// error: an asynchronous call would outlive this temporary container
#include <impel/async.h>

#include <vector>

auto call() { return impel::async::reduce(impel::seq, std::vector<int>{1, 9, 3}); }
