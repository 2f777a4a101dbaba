// The whole of Thrust inside a namespace of the program's.
#define THRUST_CUB_WRAPPED_NAMESPACE outer

#include <thrust/device_vector.h>
#include <thrust/functional.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>
#if defined(__CUDACC__)
using block_sum = outer::cub::BlockReduce<int, 32>;  // It comes with <thrust/reduce.h>.
#include <cub/device/device_reduce.cuh>
#endif

// The global name stays free for another copy of Thrust.
struct thrust;

struct opaque {
  ~opaque() {}
};
THRUST_PROCLAIM_TRIVIALLY_RELOCATABLE(opaque)
static_assert(THRUST_NS_QUALIFIER::is_trivially_relocatable_v<opaque>);

int main() {
  outer::thrust::device_vector<int> keys{2, 3, 1};
  outer::thrust::sort(keys.begin(), keys.end(), outer::thrust::greater<int>{});
#if defined(__CUDACC__)
  std::size_t bytes = 0;
  if (outer::cub::DeviceReduce::Sum(nullptr, bytes, keys.begin(), keys.begin(), 3)) return 1;
#endif
  return keys == outer::thrust::device_vector<int>{3, 2, 1} ? 0 : 1;
}
