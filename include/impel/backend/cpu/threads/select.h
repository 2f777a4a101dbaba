// Stable selection and partition, in one pass. Blocks write only where all reading is over, so both
// work in place.
#pragma once

#include "../schedule/blocks.h"
#include "../serial/partition.h"
#include "../serial/select.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

template <class Keep>
inline constexpr bool looks_back = false;
template <class Equal, class Keys>
inline constexpr bool looks_back<keep_run_heads<Equal, Keys>> = true;

template <class In, class Keep>
inline constexpr bool is_plain_selection = false;

template <class In, class Equal>
inline constexpr bool is_plain_selection<In, keep_run_heads<Equal>> = is_plain_work<In, Equal>;

/// Returns the number kept.
template <class In, class Keep, class Kept, class Rejected>
index_t select_blocks(context& c, In& in, index_t n, Keep& keep, Kept& kept, Rejected& rejected) {
  using T = view_value_t<In>;
  const per_thread<In> ins(c, in);
  const per_thread<Keep> keeps(c, keep);
  const per_thread<Kept> kept_outs(c, kept);
  const per_thread<Rejected> rejected_outs(c, rejected);
  const blocks range = cut_for_turns(c, n, sizeof(T));
  optional_storage<block_heads> heads;
  if constexpr (looks_back<Keep>) {
    const auto& keys = serial::keys_of(in, keep);
    heads.set(c, range, per_thread<std::remove_reference_t<decltype(keys)>>(c, keys), keep.equal);
  }
  const stages<T> staged_kept(c, is_view<Kept> ? range.size : 0);
  const stages<T> staged_rejected(c, is_view<Rejected> ? range.size : 0);
  if (c.is_query()) return 0;
  const bool in_place = serial::moves_in_place(in, n, kept);
  const bool streams = serial::outgrow_caches<T>(n);
  index_t total = 0;
  team crew(c);
  const auto select_block = [&](int worker, index_t block) {
    const index_t start = range.start_of(block);
    const auto out = kept_outs + 0;
    raw_buffer<T> yes(staged_kept.of(worker));
    raw_buffer<T> no(staged_rejected.of(worker));
    // After a throw, what was moved out goes back. Only a block with a turn has written so far.
    const auto put_back = [&] {
      if constexpr (!is_plain_bytes<T>) {
        if (in_place) serial::move_out(yes.data(), yes.size(), out, start);
      }
    };
    index_t count = 0;
    IMPEL_TRY {
      count = serial::select_into_buffers<is_view<Kept>, is_view<Rejected>>(
          ins + start, range.size_of(block), keeps + start, !heads || (*heads)[block], yes, no,
          in_place ? serial::handing::move : serial::handing::copy);
    }
    IMPEL_CATCH_ALL {
      put_back();
      IMPEL_RETHROW;
    }
    index_t place = 0;
    if (!crew.in_turn(block, [&] { place = std::exchange(total, total + count); }))
      return put_back();
    serial::write_out(yes.data(), yes.size(), out, place, streams);
    serial::write_out(no.data(), no.size(), rejected_outs + 0, start - place, streams);
  };
  crew.run_in_order(range, select_block);
  return total;
}

template <class In, class Keep, class Kept, class Rejected, class Sink>
void run_select(context& c, In in, length n, Keep keep, Kept kept, Rejected rejected, Sink sink) {
  const index_t count = c.length_of(n);
  if (!threads::stays_whole(c, count, is_plain_selection<In, Keep>)) {
    const index_t total = threads::select_blocks(c, in, count, keep, kept, rejected);
    if (!c.is_query()) sink(total);
  } else if (!c.is_query()) {
    sink(serial::select_range(in, count, keep, kept, rejected));
  }
}

/// Kept elements close up, and the others wait in scratch. Returns the number kept.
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
  threads::run_blocks(c, range, bring_back);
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
