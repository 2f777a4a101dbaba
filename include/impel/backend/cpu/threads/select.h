// Stable selection in one pass. Blocks write only where all reading is over, so it works in place.
#pragma once

#include "../schedule/block_heads.h"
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
  if (!stays_whole(c, count, is_plain_selection<In, Keep>)) {
    const index_t total = threads::select_blocks(c, in, count, keep, kept, rejected);
    if (!c.is_query()) sink(total);
  } else if (!c.is_query()) {
    sink(serial::select_range(in, count, keep, kept, rejected));
  }
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
