// The library under test: `api::` and `policy()`. The include path decides whose <thrust/...> this
// is. Other peers stand in for the timed calls only; Thrust's names still make the data.
#pragma once

#include <thrust/device_malloc.h>
#include <thrust/execution_policy.h>
#include <thrust/version.h>

#include <cstddef>
#include <map>

#include "harness.h"

#ifdef BENCH_STANDARD_POLICY
#include <algorithm>
#include <execution>
#include <numeric>
#elif defined(BENCH_SPECIALIST)
#include "specialists.h"
#endif

#if defined(__CUDACC__) || defined(__HIP__)
#define BENCH_HOST_DEVICE __host__ __device__
#else
#define BENCH_HOST_DEVICE
#endif

namespace bench {

#if defined(__CUDACC__) || defined(__HIP__)
inline constexpr bool is_cpu = false;
#else
inline constexpr bool is_cpu = true;
#endif

#ifdef BENCH_STANDARD_POLICY

namespace api {
using namespace std;

template <class Policy, class Iterator, class Map, class T, class Fold>
T transform_reduce(const Policy& policy, Iterator first, Iterator last, Map map, T init,
                   Fold fold) {
  return std::transform_reduce(policy, first, last, init, fold, map);
}
}  // namespace api

inline const auto& policy() { return std::execution::BENCH_STANDARD_POLICY; }

#elif !defined(BENCH_SPECIALIST)

namespace api = thrust;

#ifndef IMPEL_VERSION_MAJOR
inline const bool has_version = set_version("Thrust " + std::to_string(THRUST_MAJOR_VERSION) + '.' +
                                            std::to_string(THRUST_MINOR_VERSION) + '.' +
                                            std::to_string(THRUST_SUBMINOR_VERSION));
#endif

/// Keeps every block for the next call that it is large enough for.
class caching_allocator {
 public:
  using value_type = char;

  char* allocate(std::size_t bytes) {
    lent.bytes += bytes;
    if (lent.peak < lent.bytes) lent.peak = lent.bytes;
    if (const auto fit = idle_.lower_bound(bytes); fit != idle_.end()) {
      return idle_.extract(fit).mapped();
    }
    char* block = thrust::device_malloc<char>(bytes).get();
    sizes_[block] = bytes;
    return block;
  }

  void deallocate(char* block, std::size_t bytes) {
    lent.bytes -= bytes;
    idle_.emplace(sizes_[block], block);
  }

 private:
  std::multimap<std::size_t, char*> idle_;
  std::map<char*, std::size_t> sizes_;
};

inline auto policy() {
#ifdef BENCH_CACHING_ALLOCATOR
  static caching_allocator cache;
  return thrust::device(cache);
#else
  return thrust::device;
#endif
}

#endif

}  // namespace bench
