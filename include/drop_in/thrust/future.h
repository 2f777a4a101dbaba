// <thrust/future.h>: Thrust's names for Impel's futures and events, which belong to no system.
#pragma once

#include "detail/common.h"

#include "detail/hide_macros.h"

#include "../../impel/async/algorithms.h"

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

// What `after` returns is a policy to Thrust's programs.
namespace detail {

template <class T, class Policy>
auto get_temporary_buffer(const ordered_policy<Policy>& ordered, std::ptrdiff_t n) {
  return thrust::get_temporary_buffer<T>(ordered.policy, n);
}

template <class Policy, class Pointer>
void return_temporary_buffer(const ordered_policy<Policy>& ordered, Pointer buffer,
                             std::ptrdiff_t n) {
  thrust::return_temporary_buffer(ordered.policy, buffer, n);
}

}  // namespace detail

THRUST_NAMESPACE_END

#include "detail/restore_macros.h"
