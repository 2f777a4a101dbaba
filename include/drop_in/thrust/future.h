// <thrust/future.h>: Thrust's names for Impel's futures and events, which belong to no system.
#pragma once

#include "detail/common.h"

#include "detail/hide_macros.h"

#include "../../impel/async/algorithms.h"

#include "detail/restore_macros.h"

THRUST_NAMESPACE_BEGIN

template <class System, class T>
using unique_eager_future = async::future<T>;
template <class System, class T>
using future = async::future<T>;
template <class T>
using device_unique_eager_future = async::future<T>;
template <class T>
using device_future = async::future<T>;

template <class System>
using unique_eager_event = async::event;
template <class System>
using event = async::event;
using device_unique_eager_event = async::event;
using device_event = async::event;

using async::when_all;

namespace system::cuda {
template <class T>
using unique_eager_future = async::future<T>;
using unique_eager_event = async::event;
}  // namespace system::cuda

namespace system::hip {
template <class T>
using unique_eager_future = async::future<T>;
using unique_eager_event = async::event;
}  // namespace system::hip

namespace async {
IMPEL_KERNELS_BEGIN

/// A copy with a policy for each side runs under the GPU's, if one is. It follows the events of
/// both.
template <class From, class To, class First, class Last, class Output>
auto copy(From&& from, To&& to, First&& first, Last&& last, Output&& result) {
  const auto source = from.after();
  const auto target = to.after();
  if constexpr (detail::is_gpu<decltype(source.policy)>) {
    return async::copy(source.after(target.earlier), first, last, result);
  } else {
    return async::copy(target.after(source.earlier), first, last, result);
  }
}

IMPEL_KERNELS_END
}  // namespace async

THRUST_NAMESPACE_END
