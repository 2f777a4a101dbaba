// compiler: plain
// error: these keys have no hash
#include <impel/group.h>

struct point {
  int x;
  bool operator==(const point& other) const { return x == other.x; }
};

void call(const point* first, const point* last, point* out) { impel::distinct(first, last, out); }
