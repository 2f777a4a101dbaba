// Code that is written once for one thread and for many takes a crew. This is the one of one
// thread, and threads/crew.h has the other.
#pragma once

#include "../memory/elements.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

struct crew_size {
  /// The most threads that work at once.
  int width = 1;
  /// The number that work is cut for. Results may depend on this and the grain, never on the width.
  int planned = 1;
  index_t grain = 0;
  bool is_deterministic = false;
};

struct lone_crew : crew_size {
  template <class View>
  struct lent {
    View& view;

    auto operator+(index_t start) const { return serial::borrow(view, start); }
  };

  /// The crew for other work, of `n` items.
  lone_crew for_work(index_t /*n*/) const { return *this; }

  /// Within a task, the result plus a position is a view that no other thread uses.
  template <class View>
  lent<View> copies_of(View& view) const {
    return {view};
  }

  /// Calls `task(worker, i)` for each i below `count`.
  template <class Task>
  void share(index_t count, const Task& task) const {
    for (index_t i = 0; i < count; ++i) task(0, i);
  }

  /// Calls `task(worker, i, claim)` likewise. Each task calls `claim(size)` once, and gets the sum
  /// of the sizes that were claimed before, or -1 if a task has thrown. Claims go in the tasks'
  /// order if `in_order` or the crew is deterministic. Returns the sum of all.
  template <class Task>
  index_t share_output(index_t count, bool /*in_order*/, const Task& task) const {
    index_t total = 0;
    for (index_t i = 0; i < count; ++i)
      task(0, i, [&](index_t size) { return std::exchange(total, total + size); });
    return total;
  }
};

}  // namespace detail::serial
IMPEL_NAMESPACE_END
