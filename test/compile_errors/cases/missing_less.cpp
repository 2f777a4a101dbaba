// compiler: plain
// error: these elements have no operator<
#include <impel/sort.h>

struct point {
  int x;
};

void call(point* points) { impel::sort(points, points + 3); }
