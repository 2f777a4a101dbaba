// The policy and the functors of the threads backend's tests.
#pragma once

#include <impel/algorithm.h>

#include <algorithm>
#include <functional>

#include "../../examples/thread_pool_policy.h"
#include "support/support.h"

namespace threads_test {

using ints = std::vector<int>;

/// OpenMP or TBB where the build has one, and otherwise the example's pool.
inline auto threaded(int threads = 4, std::int64_t grain = 0) {
#if IMPEL_DEVICE_SYSTEM == IMPEL_DEVICE_SYSTEM_CPP
  static example::thread_pool pool(4);
  return example::thread_pool_policy(pool).with_threads(threads).with_grain(grain);
#else
  return impel::device.with_threads(threads).with_grain(grain);
#endif
}

// Type-erased functors keep the number of instantiations small.
using predicate = std::function<bool(int)>;
using relation = std::function<bool(int, int)>;
using operation = std::function<int(int, int)>;
using action = std::function<void(int)>;

inline const predicate is_odd = [](int x) { return x % 2 != 0; };
inline const relation by_tens = [](int a, int b) { return a / 10 < b / 10; };
inline const relation same_number = std::equal_to<>();

inline ints sorted(ints items) {
  std::stable_sort(items.begin(), items.end(), by_tens);
  return items;
}

}  // namespace threads_test
