// Stable partition in place: kept elements close up, and the others wait in scratch.
#pragma once

#include "../serial/partition.h"
#include "select.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

template <class T>
struct partition_scratch {
  block_results<serial::pile<T>> rejected;
  buffer<index_t> rejected_before;
  stages<T> staged;
  stages<T> staged_rejected;

  partition_scratch(context& c, const blocks& range, bool streams)
      : rejected(c, range.count()),
        rejected_before(c, range.count()),
        staged(c, range.size),
        staged_rejected(c, streams ? range.size : 0) {}
};

template <class Data, class Keep, class Sink>
void run_partition(context& c, Data data, length n, Keep keep, Sink sink) {
  using serial::transfer;
  using T = view_value_t<Data>;
  const index_t count = n.get();
  // Each block's rejected elements wait at the block's own position.
  const buffer<T> waiting(c, count);
  serial::pile<T> front(waiting.data());
  index_t kept = 0;
  const auto set_aside_here = [&](index_t first, index_t size) {
    auto local = threads::keep_from(keep, first);
    kept += serial::set_aside(data + first, size, local, data + kept, front,
                              first == kept ? transfer::move_within : transfer::move);
  };
  const auto finish_here = [&] {
    serial::move_out(front.data(), front.size(), data, kept);
    sink(kept);
  };
  const index_t done = run_while_cheap(c, count, 1, set_aside_here);
  if (done == count) return finish_here();

  const blocks range = cut_for_cache(c, done, count, sizeof(T));
  const bool streams = std::is_trivially_copyable_v<T> && serial::outgrow_caches<T>(count);
  serial::maybe<partition_scratch<T>> memory;
  if (!threads::took_scratch(done, [&] { memory.set(c, range, streams); })) {
    set_aside_here(done, count - done);
    return finish_here();
  }
  const auto& rejected = (*memory).rejected;
  index_t* const rejected_before = (*memory).rejected_before.data();
  team crew(c);
  crew.run_in_order(range.count(), [&](int worker, index_t block) {
    const index_t start = range.start_of(block);
    serial::pile<T> yes((*memory).staged.of(worker));
    serial::pile<T> staged_no((*memory).staged_rejected.of(worker));
    rejected[block].set(waiting.data() + start);
    serial::select_into_piles<true, true>(data + start, range.size_of(block),
                                          threads::keep_from(keep, start), true, yes,
                                          streams ? staged_no : *rejected[block], transfer::move);
    index_t place = 0;
    if (!crew.in_turn(block, [&] { place = std::exchange(kept, kept + yes.size()); })) return;
    rejected_before[block] = start - place;
    serial::write_out(yes.data(), yes.size(), data, place, streams);
    serial::write_out(staged_no.data(), staged_no.size(), waiting.data(), start, streams);
    (*rejected[block]).adopt(staged_no.size());
  });
  serial::move_out(front.data(), front.size(), data, kept);
  team(c).run_any_order(range.count(), [&](int /*worker*/, index_t block) {
    const serial::pile<T>& no = *rejected[block];
    serial::write_out(no.data(), no.size(), data, kept + rejected_before[block], streams);
  });
  sink(kept);
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
