// Prints which library it was built with and for which systems, and a sum that the library made.
#ifdef USES_THRUST
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>
#include <thrust/version.h>
#include <thrust/rocthrust_version.hpp>
namespace library = thrust;
#else
#include <impel/device_vector.h>
#include <impel/host_vector.h>
#include <impel/reduce.h>
namespace library = impel;
#endif

#include <cstdio>

#ifdef PACKAGE_VERSION_MATCHES
static_assert(PACKAGE_VERSION_MATCHES);
#endif

// For a GPU this is compiled and linked, but not run.
int sum_by_device(const library::host_vector<int>& items) {
  const library::device_vector<int> there = items;
#if IMPEL_GPU_KERNELS || !(IMPEL_HAS_CUDA || IMPEL_HAS_HIP)
  return library::reduce(there.begin(), there.end());
#else
  return there.front() * static_cast<int>(there.size());
#endif
}

int main() {
  const library::host_vector<int> items(1000, 3);
  const int sum = IMPEL_HAS_CUDA || IMPEL_HAS_HIP ? library::reduce(items.begin(), items.end())
                                                  : sum_by_device(items);
  std::printf("patch=%d sum=%d namespace=%s host=%s device=%s\n", IMPEL_VERSION_PATCH, sum,
              IMPEL_QUOTE(IMPEL_NAMESPACE), IMPEL_QUOTE(IMPEL_HOST_NAMESPACE),
              IMPEL_QUOTE(IMPEL_DEVICE_NAMESPACE));
}
