// The threads backend on a scheduler of your own.
#pragma once

#include "context.h"

IMPEL_NAMESPACE_BEGIN

/// One thread's part of a call: `task(index)`. It is cheap to copy, and never throws.
using thread_task = detail::threads::callback<int>;

/// Base of a policy that runs every algorithm on your threads. `Derived` has two members:
///
/// - `int thread_count()`: how many threads a call should ask for.
/// - `void fork_join(int count, thread_task task)`: calls `task(index)` for at least one index in
///   [0, count), and for none twice, and returns when those calls have. They may run at once or one
///   after another; any one of them finishes the work if it is left alone.
template <class Derived>
struct threads_execution_policy
    : detail::cpu_options<system::cpp::execution_policy<Derived>, Derived> {};

namespace detail {

template <class Derived>
threads::context context_of(threads_execution_policy<Derived>& policy) {
  Derived& owner = detail::derived_cast(policy);
  const auto thread_count = [](void* self) -> int {
    return static_cast<Derived*>(self)->thread_count();
  };
  const auto fork_join = [](void* self, int count, thread_task task) {
    static_cast<Derived*>(self)->fork_join(count, task);
  };
  return {owner, {detail::address_of(owner), thread_count, fork_join}};
}

}  // namespace detail
IMPEL_NAMESPACE_END
