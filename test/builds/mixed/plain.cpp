// The file of a mixed program that a plain compiler builds. It makes the vector that a kernel
// reads.
#include <cstdio>

#include "ledger.h"

int main() {
  const ledger book{thrust::device_vector<int>(1000, 3)};
  std::printf("total %d on %s\n", total(book), IMPEL_QUOTE(IMPEL_DEVICE_NAMESPACE));
}
