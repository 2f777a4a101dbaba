// Stable partition in place: kept elements close up, and the others wait in scratch.
#pragma once

#include "../serial/partition.h"
#include "select.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

/// Returns the number kept.
template <class Data, class Keep>
index_t partition_blocks(context& c, Data& whole, index_t n, Keep& keep) {
  using T = view_value_t<Data>;
  const per_thread<Data> datas(c, whole);
  const per_thread<Keep> keeps(c, keep);
  const blocks range = cut_for_turns(c, n, sizeof(T));
  const bool streams = std::is_trivially_copyable_v<T> && serial::outgrow_caches<T>(n);
  // Each block's rejected elements wait at the block's own position.
  const buffer<T> waiting(c, n);
  const block_results<raw_buffer<T>> rejected(c, range.count());
  const buffer<index_t> rejected_before(c, range.count());
  const stages<T> staged(c, range.size);
  const stages<T> staged_rejected(c, streams ? range.size : 0);
  if (c.is_query()) return 0;
  index_t kept = 0;
  index_t turns = 0;
  team crew(c);
  const auto set_aside = [&](int worker, index_t block) {
    const index_t start = range.start_of(block);
    const auto data = datas + 0;
    raw_buffer<T> yes(staged.of(worker));
    raw_buffer<T> staged_no(staged_rejected.of(worker));
    rejected[block].set(waiting.data() + start);
    raw_buffer<T>& no = streams ? staged_no : *rejected[block];
    // After a throw, what was moved out goes back. Only a block with a turn has written so far.
    const auto put_back = [&] {
      if constexpr (!is_plain_bytes<T>) {
        serial::move_out(yes.data(), yes.size(), data, start);
        serial::move_out(no.data(), no.size(), data, start + yes.size());
      }
    };
    IMPEL_TRY {
      serial::select_into_buffers<true, true>(data + start, range.size_of(block), keeps + start,
                                              true, yes, no, serial::handing::move);
    }
    IMPEL_CATCH_ALL {
      put_back();
      IMPEL_RETHROW;
    }
    index_t place = 0;
    const bool proceeds = crew.in_turn(block, [&] {
      place = std::exchange(kept, kept + yes.size());
      ++turns;
    });
    if (!proceeds) return put_back();
    rejected_before.data()[block] = start - place;
    serial::write_out(yes.data(), yes.size(), data, place, streams);
    serial::write_out(staged_no.data(), staged_no.size(), waiting.data(), start, streams);
    (*rejected[block]).adopt(staged_no.size());
  };
  const auto bring_back = [&](index_t from, index_t to) {
    for (index_t block = from; block < to; ++block) {
      const auto& no = *rejected[block];
      serial::write_out(no.data(), no.size(), datas + 0, kept + rejected_before.data()[block],
                        streams);
    }
  };
  IMPEL_TRY { crew.run_in_order(range, set_aside); }
  IMPEL_CATCH_ALL {
    bring_back(0, turns);
    IMPEL_RETHROW;
  }
  run_blocks(c, range, bring_back);
  return kept;
}

template <class Data, class Keep, class Sink>
void run_partition(context& c, Data data, length n, Keep keep, Sink sink) {
  if (stays_whole(c, c.length_of(n))) {
    serial::context alone = c.alone();
    return serial::run_partition(alone, serial::borrow(data, 0), n, serial::borrow(keep, 0), sink);
  }
  const index_t kept = threads::partition_blocks(c, data, c.length_of(n), keep);
  if (!c.is_query()) sink(kept);
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
