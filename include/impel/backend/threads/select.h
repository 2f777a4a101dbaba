// Stable selection in one pass. Blocks write only where all reading is over, so it works in place.
#pragma once

#include "../serial/select.h"
#include "block_heads.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

template <class Predicate, class Stencil>
keep_if<Predicate&, Stencil> keep_from(keep_if<Predicate, Stencil>& keep, index_t start) {
  return {keep.predicate, keep.stencil + start};
}

template <class Equal, class Keys>
keep_run_heads<Equal&, Keys> keep_from(keep_run_heads<Equal, Keys>& keep, index_t start) {
  return {keep.equal, keep.keys + start};
}

template <class Keep>
inline constexpr bool looks_back = false;
template <class Equal, class Keys>
inline constexpr bool looks_back<keep_run_heads<Equal, Keys>> = true;

/// How far a selection has come.
struct progress {
  index_t done = 0;
  index_t kept = 0;
  bool next_is_head = true;
};

/// Selects from what `so_far` has left. Returns false, with nothing done, if took_scratch does.
template <class In, class Keep, class Kept, class Rejected>
bool select_blocks(context& c, const In& in, index_t n, Keep& keep, const Kept& kept,
                   const Rejected& rejected, serial::transfer how, progress& so_far) {
  using T = view_value_t<In>;
  const blocks range = cut_for_cache(c, so_far.done, n, sizeof(T));
  serial::maybe<block_heads> heads;
  serial::maybe<stages<T>> staged_kept;
  serial::maybe<stages<T>> staged_rejected;
  const bool has_scratch = threads::took_scratch(so_far.done, [&] {
    if constexpr (looks_back<Keep>) {
      heads.set(c, range, serial::keys_of(in, keep), keep.equal, so_far.next_is_head);
    }
    staged_kept.set(c, is_view<Kept> ? range.size : 0);
    staged_rejected.set(c, is_view<Rejected> ? range.size : 0);
  });
  if (!has_scratch) return false;
  const bool streams = serial::outgrow_caches<T>(n);
  team crew(c);
  crew.run_in_order(range.count(), [&](int worker, index_t block) {
    const index_t start = range.start_of(block);
    serial::pile<T> yes((*staged_kept).of(worker));
    serial::pile<T> no((*staged_rejected).of(worker));
    const index_t count = serial::select_into_piles<is_view<Kept>, is_view<Rejected>>(
        in + start, range.size_of(block), threads::keep_from(keep, start),
        !heads || (*heads)[block], yes, no, how);
    index_t place = 0;
    if (!crew.in_turn(block, [&] { place = std::exchange(so_far.kept, so_far.kept + count); })) {
      return;
    }
    serial::write_out(yes.data(), yes.size(), kept, place, streams);
    serial::write_out(no.data(), no.size(), rejected, start - place, streams);
  });
  return true;
}

template <class In, class Keep, class Kept, class Rejected, class Sink>
void run_select(context& c, In in, length n, Keep keep, Kept kept, Rejected rejected, Sink sink) {
  using serial::transfer;
  const index_t count = n.get();
  const bool in_place = serial::moves_in_place(in, count, kept);
  const transfer elsewhere = in_place ? transfer::move : transfer::copy;
  progress so_far;
  const auto select_here = [&](index_t first, index_t size) {
    const bool is_head = so_far.next_is_head;
    if constexpr (looks_back<Keep>) {
      const auto& keys = serial::keys_of(in, keep);
      const index_t next = first + size;
      if (next < count)
        so_far.next_is_head = !serial::holds(keep.equal, keys[next - 1], keys[next]);
    }
    auto local = threads::keep_from(keep, first);
    so_far.kept += serial::select_range(
        in + first, size, local, is_head, kept + so_far.kept, rejected + (first - so_far.kept),
        in_place && first == so_far.kept ? transfer::move_within : elsewhere);
  };
  so_far.done = run_while_cheap(c, count, 1, select_here);
  if (so_far.done < count &&
      !threads::select_blocks(c, in, count, keep, kept, rejected, elsewhere, so_far)) {
    select_here(so_far.done, count - so_far.done);
  }
  sink(so_far.kept);
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
