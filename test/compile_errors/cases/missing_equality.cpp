// compiler: plain
// error: these elements have no operator==
#include <impel/unique.h>

struct point {
  int x;
};

void call(point* points) { impel::unique(points, points + 3); }
