// A sort that finds no room for a second copy of its rows goes on in pieces. It sorts each piece,
// finds which of its rows belong in which, moves them there in the order of their pieces, which
// keeps it stable, and sorts each piece again.
#pragma once

#include "../../../../core/optional_storage.h"
#include "../../../common/key_packing.h"
#include "../../../common/sort_array.h"
#include "pages.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// The order of a sort by radix. That never calls its comparator, which may be the host's alone.
template <class Key, bool Descending>
struct radix_order {
  IMPEL_DEVICE bool operator()(const Key& a, const Key& b) const {
    return Descending ? bits_of(b) < bits_of(a) : bits_of(a) < bits_of(b);
  }

  IMPEL_DEVICE static auto bits_of(const Key& key) {
    if constexpr (is_packable<Key>) {
      return typename key_packing<Key>::pack{}(key);
    } else {
      return detail::radix_bits(key);
    }
  }
};

template <class Key, class Less>
auto order_of_sort([[maybe_unused]] const Less& less) {
  constexpr operator_kind kind = operator_kind_of<Less, Key>;
  if constexpr (is_plain_order(kind) && (is_radix_key<Key> || is_packable<Key>)) {
    return radix_order<Key, kind == operator_kind::greater>{};
  } else {
    return detail::with_nan_in_order<Key>(less);
  }
}

/// A block finds one cut, by a binary search of its piece. Each thread ranks the probe in another.
template <class Keys, class Less>
struct piece_cut_kernel {
  static constexpr int max_threads = tuning::most_sort_pieces;
  struct shared {
    index_t ranks[max_threads];
  };

  paged_range range;
  Keys keys;
  Less less;

  IMPEL_DEVICE void operator()(shared& block, tile_memory /*none*/) const {
    const int target = block_index() / range.pieces;
    const int piece = block_index() % range.pieces;
    const int other = thread_index();
    index_t low = 0;
    index_t high = range.sizes[piece];
    index_t other_low = 0;
    index_t other_high = other < range.pieces && other != piece ? range.sizes[other] : 0;
    while (low < high) {
      const index_t probe = (low + high) >> 1;
      const index_t found = detail::first_where(other_low, other_high, [&](index_t i) {
        const index_t a = piece * range.piece_rows() + probe;
        const index_t b = other * range.piece_rows() + i;
        return is_inverted(lesser(a, b), larger(a, b)) == (other < piece);
      });
      block.ranks[other] = found;
      sync_block();
      index_t rank = probe;
      IMPEL_UNROLL_BY(1)
      for (int k = 0; k < range.pieces; ++k) rank += block.ranks[k];
      sync_block();
      if (rank < target * range.piece_rows()) {
        low = probe + 1;
        other_low = found;
      } else {
        high = probe;
        other_high = found;
      }
    }
    if (other == 0) range.cut(target, piece) = low;
  }

  /// The comparator gets whole keys, as in the sort, and no tuples of references.
  IMPEL_DEVICE IMPEL_INLINE bool is_inverted(index_t earlier, index_t later) const {
    using key = std::conditional_t<std::is_reference_v<view_reference_t<Keys>>,
                                   view_reference_t<Keys>, view_value_t<Keys>>;
    return detail::holds(less, static_cast<key>(keys[later]), static_cast<key>(keys[earlier]));
  }
};

/// The steps that know the types of a sort. All else is compiled once.
class piece_sorter {
 public:
  virtual void sort(index_t start, length count) const = 0;
  virtual void cut(const paged_range& range) const = 0;
  virtual void move(const paged_range& range) const = 0;

 protected:
  ~piece_sorter() = default;
};

template <int PlanThreads>
class sort_in_pieces {
 public:
  IMPEL_OUT_OF_LINE static void run(context& call, length count, std::size_t row_bytes,
                                    const piece_sorter& steps) {
    if (exceeds_device(call, static_cast<std::size_t>(count.bound) * row_bytes) &&
        fall_back(call, count, steps))
      return;
    try {
      steps.sort(0, count);
    } catch (const std::bad_alloc&) {
      if (!fall_back(call, count, steps)) throw;
      return;
    }
    if (call.is_dry_run() && !call.is_size_query()) fall_back(call, count, steps);
  }

 private:
  /// The runtime refuses a request only once it has mapped all that is free, which takes about as
  /// long as a sort. Asking first costs little beside the growth of the pool.
  static bool exceeds_device(context& call, std::size_t bytes) {
    if (bytes < tuning::least_foreseen_bytes || !call.has_spare_scratch()) return false;
    const std::size_t held = call.store().held();
    if (bytes <= held) return false;
    const relaxed_capture allowed;
    std::size_t free_bytes = 0;
    std::size_t total_bytes = 0;
    return is_answered(IMPEL_GPU(MemGetInfo)(&free_bytes, &total_bytes)) &&
           bytes > free_bytes + held;
  }

  /// All the scratch is one block, taken before any row moves. Returns false if there is none.
  IMPEL_COLD static bool fall_back(context& call, length count, const piece_sorter& steps) {
    // Short pieces take longer, so a short range has no more than it must.
    auto pieces = static_cast<int>(larger<index_t>(
        2, lesser<index_t>(tuning::sort_pieces, count.bound / tuning::long_sort_piece)));
    for (;; pieces = more_than(pieces)) {
      const paged_range range = paged(count, pieces);
      arena query;
      sort_within(query, call, range, steps);
      optional_storage<scratch<char, context>> memory;
      try {
        if (call.resume_for(query.peak())) memory.set(call, static_cast<index_t>(query.peak()));
      } catch (const std::bad_alloc&) {
        // More pieces need less.
      }
      if (memory.engaged) {
        arena room((*memory).data(), query.peak());
        sort_within(room, call, range, steps);
        return true;
      }
      if (pieces == tuning::most_sort_pieces) return false;
    }
  }

  static int more_than(int pieces) {
    return lesser(pieces + (pieces + 1) / 2, pieces < tuning::sort_pieces
                                                 ? int{tuning::sort_pieces}
                                                 : int{tuning::most_sort_pieces});
  }

  static paged_range paged(length count, int pieces) {
    const int piece_pages = tuning::piece_pages_per_piece * pieces;
    const index_t rows = divide_up(count.bound, index_t{pieces} * piece_pages);
    // Long pages start at cache lines.
    const index_t page_rows = round_up(rows, rows < 16384 ? 1 : 128);
    return {count, static_cast<int>(divide_up(count.bound, piece_pages * page_rows)), piece_pages,
            page_rows};
  }

  IMPEL_COLD static void sort_within(arena& room, context& call, paged_range range,
                                     const piece_sorter& steps) {
    const context::confinement confined(call, room);
    const int cuts = (range.pieces + 1) * range.pieces;
    const scratch<index_t, context> counts(call, range.pieces + 1 + cuts);
    const scratch<int, context> pages(call, 2 * range.pages() + 1);
    range.sizes = counts.data();
    range.cuts = range.sizes + range.pieces + 1;
    range.slot_of = pages.data();
    range.starts = range.slot_of + range.pages();
    // A pass sorts the pieces; what comes before the second one puts the rows in theirs.
    for (const bool is_cut : {false, true}) {
      if (is_cut) steps.cut(range);
      gpu::launch(call, {1, PlanThreads}, page_plan_kernel<PlanThreads>{range, is_cut});
      if (is_cut) steps.move(range);
      for (int piece = 0; piece < range.pieces; ++piece) {
        steps.sort(piece * range.piece_rows(),
                   {range.size_of(piece, range.count.bound),
                    range.count.actual ? range.sizes + piece : nullptr});
      }
    }
    // Reports a step that needed more than it had asked for.
    if (call.is_dry_run() && !room.is_query()) call.finish();
  }
};

template <class Context, class Rows, class Less, class Sort>
class typed_piece_sorter final : public piece_sorter {
 public:
  typed_piece_sorter(Context& call, const Rows& rows, const Less& less, const Sort& sort)
      : call_(call), rows_(rows), less_(less), sort_(sort) {}

  void sort(index_t start, length count) const override {
    sort_(call_, Rows{rows_.keys + start, rows_.values + start}, count, less_);
  }

  IMPEL_COLD void cut(const paged_range& range) const override {
    using keys = decltype(Rows::keys);
    const auto order = gpu::order_of_sort<view_value_t<keys>>(less_);
    using kernel = piece_cut_kernel<keys, plain_t<decltype(order)>>;
    gpu::launch(call_, {index_t{range.pieces + 1} * range.pieces, kernel::max_threads},
                kernel{range, rows_.keys, order});
  }

  IMPEL_COLD void move(const paged_range& range) const override {
    gpu::move_columns(call_, range, rows_.keys);
    gpu::move_columns(call_, range, rows_.values);
  }

 private:
  Context& call_;
  const Rows& rows_;
  const Less& less_;
  const Sort& sort_;
};

template <class Context, class Keys, class Values, class Less, class Sort,
          if_derived<Context, context> = 0>
void run_fitted_sort(Context& call, keyed<Keys, Values> rows, length count, const Less& less,
                     Sort sort) {
  // A kernel with large arguments takes scratch at its launch, when rows may have moved.
  constexpr bool fails_early = sizeof rows <= 1024 && sizeof less <= 512 && alignof(Less) <= 64;
  if constexpr (is_pageable<Keys> && is_pageable<Values> && fails_early) {
    sort_in_pieces<tuning::page_plan_threads>::run(
        call, count,
        sizeof(view_value_t<Keys>) + (is_view<Values> ? sizeof(view_value_t<Values>) : 0),
        typed_piece_sorter<Context, keyed<Keys, Values>, Less, Sort>(call, rows, less, sort));
  } else {
    sort(call, rows, count, less);
  }
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
