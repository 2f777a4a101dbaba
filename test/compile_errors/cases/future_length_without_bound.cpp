// compiler: plain
// error: a length that is a future needs a bound
#include <impel/async/algorithms.h>

void call(int* values, const impel::async::future<int>& n) {
  impel::async::fill_n(impel::seq, values, n, 0);
}
