// compiler: plain
// error: an any_vector's iterators cannot choose a backend
#include <impel/any_vector.h>

void call(impel::any_vector<int>& v) {
  impel::for_each(v.begin(), v.end(), [](int) {});
}
