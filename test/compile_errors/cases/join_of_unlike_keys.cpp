// compiler: plain
// error: the two sides of this join have keys with no common type
#include <impel/execution_policy.h>
#include <impel/join.h>

struct order {
  int customer;
};

void call(const int* customers, const order* orders) {
  impel::join_count(impel::seq, customers, customers + 2, orders, orders + 2);
}
