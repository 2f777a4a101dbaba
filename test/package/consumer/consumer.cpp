#include <thrust/device_vector.h>
#include <thrust/reduce.h>

static_assert(IMPEL_DEVICE_SYSTEM == IMPEL_DEVICE_SYSTEM_OMP);

int main() {
  const thrust::device_vector<int> items(1000, 3);
  return thrust::reduce(items.begin(), items.end()) == 3000 ? 0 : 1;
}
