// thrust::async is not provided. Its names exist so that using one says so.
#pragma once

#include "detail/common.h"

THRUST_NAMESPACE_BEGIN
namespace detail {

template <class... Args>
struct missing_async {
  static_assert(never<Args...>,
                "impel: thrust::async is not provided; call the plain algorithm with "
                "par_nosync.on(stream) and wait on the stream.");
};

}  // namespace detail

template <class System, class T>
using unique_eager_future = detail::missing_async<System, T>;
template <class System>
using unique_eager_event = detail::missing_async<System>;
template <class T>
using device_future = detail::missing_async<T>;
template <class T>
using device_unique_eager_future = device_future<T>;
using device_event = detail::missing_async<>;
using device_unique_eager_event = device_event;

namespace async {

#define IMPEL_MISSING_ASYNC(name) \
  template <class... Args>        \
  detail::missing_async<Args...> name(Args&&...);
IMPEL_MISSING_ASYNC(copy)
IMPEL_MISSING_ASYNC(exclusive_scan)
IMPEL_MISSING_ASYNC(for_each)
IMPEL_MISSING_ASYNC(inclusive_scan)
IMPEL_MISSING_ASYNC(reduce)
IMPEL_MISSING_ASYNC(reduce_into)
IMPEL_MISSING_ASYNC(sort)
IMPEL_MISSING_ASYNC(stable_sort)
IMPEL_MISSING_ASYNC(transform)
#undef IMPEL_MISSING_ASYNC

}  // namespace async
THRUST_NAMESPACE_END
