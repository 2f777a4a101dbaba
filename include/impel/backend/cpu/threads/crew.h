// The threads of a call, for code that is written once for one thread and for many.
#pragma once

#include "../schedule/blocks.h"
#include "../serial/lone_crew.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

/// serial::lone_crew says what the members do.
class crew : public serial::crew_size {
 public:
  /// For `n` items, of which `worthwhile` pay for waking threads.
  crew(const context& c, index_t n, index_t worthwhile) : context_(c), worthwhile_(worthwhile) {
    if (c.folds_serially(n, worthwhile)) return;
    width = c.width();
    planned = c.planned_width();
    grain = c.grain();
    is_deterministic = c.is_deterministic();
  }

  crew for_work(index_t n) const { return {context_, n, worthwhile_}; }

  template <class View>
  per_thread<View> copies_of(View& view) const {
    return {context_, view};
  }

  void share(index_t count, team::block_body task) const {
    if (width > 1 && count > 1) return team(context_).run_any_order(count, task);
    for (index_t i = 0; i < count; ++i) task(0, i);
  }

  template <class Task>
  index_t share_output(index_t count, bool in_order, const Task& task) const {
    const bool is_shared = width > 1 && count > 1;
    const bool takes_turns = is_shared && (in_order || is_deterministic);
    std::atomic<index_t> total{0};
    team all(context_);
    const auto run = [&](int worker, index_t i) {
      task(worker, i, [&](index_t size) {
        index_t start = -1;
        const auto claim = [&] { start = total.fetch_add(size, std::memory_order_relaxed); };
        takes_turns ? static_cast<void>(all.in_turn(i, claim)) : claim();
        return start;
      });
    };
    takes_turns ? all.run_in_order(blocks{0, count, 1}, run) : share(count, run);
    return total.load(std::memory_order_relaxed);
  }

 private:
  const context& context_;
  index_t worthwhile_;
};

}  // namespace detail::threads
IMPEL_NAMESPACE_END
