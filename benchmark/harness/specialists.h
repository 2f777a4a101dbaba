// The libraries that only sort, behind `api::sort`. Neither is stable.
#pragma once

#ifdef BENCH_IPS4O
#include <ips4o.hpp>
#else
#include <hwy/contrib/sort/vqsort.h>
#include <hwy/highway.h>
#endif

#include <cstddef>

#include "harness.h"

namespace bench {

struct specialist_policy {};

inline specialist_policy policy() { return {}; }

namespace api {

#ifdef BENCH_IPS4O

template <class T, class... Compare>
void sort(specialist_policy, T* first, T* last, Compare... less) {
#ifdef _OPENMP
  ips4o::parallel::sort(first, last, less...);
#else
  ips4o::sort(first, last, less...);
#endif
}

#else

inline const bool has_version =
    set_version("Highway " + std::to_string(HWY_MAJOR) + '.' + std::to_string(HWY_MINOR));

/// On one thread, which is all that vqsort uses.
template <class T>
void sort(specialist_policy, T* first, T* last) {
  static const hwy::Sorter sorter;
  sorter(first, static_cast<std::size_t>(last - first), hwy::SortAscending());
}

#endif

}  // namespace api
}  // namespace bench
