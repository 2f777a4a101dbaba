// The threads backend on oneTBB.
#pragma once

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "context.h"
#include "forked.h"
#include "stalls.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {
namespace one_tbb {

inline threads::stalls history;

inline int thread_count(void* /*owner*/) { return ::tbb::this_task_arena::max_concurrency(); }

inline void fork_join(void* /*owner*/, int count, threads::callback<int> task) {
  if (threads::lost_threads()) return task(0);
  // A cancelled group around the call must not leave its work undone.
  ::tbb::task_group_context group(::tbb::task_group_context::isolated);
  // Without isolation, a functor that waits in TBB could take up a block that waits for its own.
  const auto isolated = [&](int worker) { ::tbb::this_task_arena::isolate([&] { task(worker); }); };
  ::tbb::this_task_arena::isolate(
      [&] { ::tbb::parallel_for(0, count, isolated, ::tbb::static_partitioner(), group); });
}

}  // namespace one_tbb

template <class Derived>
threads::context context_of(system::tbb::execution_policy<Derived>& policy) {
  return {detail::derived_cast(policy),
          {nullptr, &one_tbb::thread_count, &one_tbb::fork_join, &one_tbb::history}};
}

}  // namespace detail
IMPEL_NAMESPACE_END
