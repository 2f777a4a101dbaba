// compiler: plain
// error: sort_by's key must be a number
#include <impel/sort_by.h>

struct date {
  int year;
  int day;
};

struct order {
  date placed;
};

void call(order* orders) { impel::sort_by(orders, orders + 3, &order::placed); }
