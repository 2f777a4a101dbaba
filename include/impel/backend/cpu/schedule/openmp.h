// The threads backend on OpenMP.
#pragma once

#include "context.h"

#if defined(_OPENMP)
#include <omp.h>

#include "forked.h"
#include "stalls.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {
namespace openmp {

inline threads::stalls history;

inline int thread_count(void* /*owner*/) { return omp_in_parallel() ? 1 : omp_get_max_threads(); }

/// OpenMP gives each calling thread a team of its own, so calls that overlap share one allowance.
inline void fork_join(void* /*owner*/, int count, threads::callback<int> task) {
  if (threads::lost_threads()) return task(0);
  static std::atomic<int> busy{0};
  const int allowance = omp_in_parallel() ? 1 : larger(count, omp_get_max_threads());
  int others = busy.load(std::memory_order_relaxed);
  int granted = 1;
  do {
    granted = larger(1, lesser(count, allowance - others));
  } while (!busy.compare_exchange_weak(others, others + granted, std::memory_order_relaxed));
  if (granted == 1) {
    task(0);
  } else {
#pragma omp parallel num_threads(granted)
    task(omp_get_thread_num());
  }
  busy.fetch_sub(granted, std::memory_order_relaxed);
}

}  // namespace openmp

template <class Derived>
threads::context context_of(system::omp::execution_policy<Derived>& policy) {
  return {detail::derived_cast(policy),
          {nullptr, &openmp::thread_count, &openmp::fork_join, &openmp::history}};
}

}  // namespace detail
IMPEL_NAMESPACE_END

#elif !IMPEL_DEVICE_PASS && \
    (IMPEL_HOST_SYSTEM == IMPEL_HOST_SYSTEM_OMP || IMPEL_DEVICE_SYSTEM == IMPEL_DEVICE_SYSTEM_OMP)
#error \
    "The OpenMP system is selected but OpenMP is off: add -fopenmp (with nvcc, -Xcompiler -fopenmp)."
#endif
