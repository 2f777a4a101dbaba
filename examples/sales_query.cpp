// Answers a query on each batch of a table, on four streams and with one wait at the end.
// Cost: a selection, a radix sort and two reductions for each batch, which is O(n) work. Each
// stream holds three copies of a batch, beside the sort's scratch.
#include <cstdio>

#include "check.h"
#include "pipelines/oracle.h"
#include "pipelines/query.h"

int main() {
  example::sales table(8, 1 << 16);
  example::query query(table);
  query.start();
  query.wait();

  for (const example::answer answer : table.answers) {
    std::printf("%lld products had large sales; product %u took the most, %u cents\n",
                static_cast<long long>(answer.products), answer.best_product, answer.best_cents);
  }
  example::check(example::answers_are_right(table), "a plain loop gives the same answers");
}
