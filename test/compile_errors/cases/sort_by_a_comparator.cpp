// compiler: plain
// error: sort_by's projection must take one constant element
#include <impel/sort_by.h>

void call(int* keys) {
  impel::sort_by(keys, keys + 3, [](int a, int b) { return a < b; });
}
