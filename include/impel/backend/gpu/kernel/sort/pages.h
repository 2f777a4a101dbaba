// Moves the rows of sorted pieces to the pieces where they belong, with one piece of spare room.
//
// The new order is written page by page: first to spare pages, and then to those whose rows have
// all been read. Pieces are read from the front, so each holds up at most one page. At the end the
// pages go to their own places. Rows move as words, so one pair of kernels serves every type.
#pragma once

#include "../../../common/radix_key.h"
#include "../../../common/search_steps.h"
#include "../../call/launch.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// A range in equal pieces of whole pages, and the tables that say how its rows move.
struct paged_range {
  length count;
  int pieces;
  int piece_pages;
  index_t page_rows;

  /// For each piece, its length; then the number of rows that move.
  index_t* sizes = nullptr;
  /// See `cut`.
  index_t* cuts = nullptr;
  /// Where each page of the new order is written. The spare pages follow the range's.
  int* slot_of = nullptr;
  /// Pages from which to follow `slot_of`, so that each is met once. Their number comes first.
  int* starts = nullptr;

  IMPEL_HOST_DEVICE int pages() const { return pieces * piece_pages; }
  IMPEL_HOST_DEVICE index_t piece_rows() const { return piece_pages * page_rows; }
  /// The pages that can be written at once, while others are read.
  int round_pages() const { return piece_pages - pieces + 1; }

  IMPEL_HOST_DEVICE index_t size_of(int piece, index_t n) const {
    return larger<index_t>(0, lesser(piece_rows(), n - piece * piece_rows()));
  }

  /// How many rows of `piece` belong before the piece `target`, which may be the end.
  IMPEL_DEVICE index_t& cut(int target, int piece) const { return cuts[target * pieces + piece]; }
  IMPEL_DEVICE index_t& moved_rows() const { return sizes[pieces]; }
};

/// One block finds the pieces' sizes and, if the range `is_cut`, the pages' moves. It is a template
/// so that only programs which sort compile it.
template <int Threads>
struct page_plan_kernel {
  static constexpr int max_threads = Threads;
  using shared = no_shared;
  paged_range range;
  bool is_cut;

  IMPEL_DEVICE void operator()(shared& /*none*/, tile_memory /*none*/) const {
    const index_t n = range.count.get();
    if (!is_cut) {
      if (thread_index() < range.pieces)
        range.sizes[thread_index()] = range.size_of(thread_index(), n);
      return;
    }
    if (thread_index() == 0) {
      range.moved_rows() = mend_cuts(n) ? n : 0;
      range.starts[0] = 0;
    }
    sync_block();
    const auto used = static_cast<int>(divide_up(range.moved_rows(), range.page_rows));
    IMPEL_UNROLL_BY(1)
    for (int page = thread_index(); page < used; page += Threads) {
      if (page < range.piece_pages) range.slot_of[page] = range.pages() + page;
      const bool is_whole = (page + 1) * range.page_rows <= n;
      const int guest = is_whole ? range.piece_pages + read_before(page) : used;
      if (guest < used) {
        range.slot_of[guest] = page;
      } else {
        add_start(page);
      }
    }
    sync_block();
    // A cycle starts at its first page.
    IMPEL_UNROLL_BY(1)
    for (int page = thread_index(); page < used; page += Threads) {
      int next = range.slot_of[page];
      if (next == page) continue;
      while (page < next && next < used) next = range.slot_of[next];
      if (next == page) add_start(page);
    }
  }

  IMPEL_DEVICE void add_start(int page) const {
    range.starts[1 + atomicAdd(range.starts, 1)] = page;
  }

  /// A comparator that is no order may have left cuts that cross, or that overfill a piece. Returns
  /// whether any row moves.
  IMPEL_DEVICE bool mend_cuts(index_t n) const {
    bool moves = false;
    IMPEL_UNROLL_BY(1)
    for (int target = 0; target <= range.pieces; ++target) {
      index_t excess = -lesser(n, target * range.piece_rows());
      IMPEL_UNROLL_BY(1)
      for (int piece = 0; piece < range.pieces; ++piece) {
        index_t& cut = range.cut(target, piece);
        cut = target == 0 ? 0 : larger(cut, range.cut(target - 1, piece));
        excess += cut;
        moves |= cut != (piece < target ? range.sizes[piece] : 0);
      }
      IMPEL_UNROLL_BY(1)
      for (int piece = 0; excess != 0; ++piece) {
        index_t& cut = range.cut(target, piece);
        const index_t mended =
            larger(range.cut(target - 1, piece), lesser(cut - excess, range.sizes[piece]));
        excess -= cut - mended;
        cut = mended;
      }
    }
    return moves;
  }

  /// How many pages are read to their ends before this one is.
  IMPEL_DEVICE int read_before(int page) const {
    const int own = page / range.piece_pages;
    int before = page % range.piece_pages;
    int target = 0;
    while (range.cut(target + 1, own) < (before + 1) * range.page_rows) ++target;
    IMPEL_UNROLL_BY(1)
    for (int piece = 0; piece < range.pieces; ++piece) {
      if (piece != own)
        before +=
            static_cast<int>(range.cut(target + (piece < own ? 1 : 0), piece) / range.page_rows);
    }
    return before;
  }
};

template <class T>
using page_word_t = unsigned_of_size<lesser<std::size_t>(alignof(T), 4)>;

/// The words of a view whose elements do not lie side by side.
template <class View>
struct element_words {
  using value_type = page_word_t<view_value_t<View>>;
  using reference = value_type&;
  static constexpr index_t each = sizeof(view_value_t<View>) / sizeof(value_type);
  View elements;

  IMPEL_DEVICE reference operator[](index_t i) const {
    return reinterpret_cast<value_type*>(detail::address_of(elements[i / each]))[i % each];
  }
};

/// Each block takes a share of a page. It writes those of the new order from `first_page` on or, if
/// that is negative, takes the written pages to their places.
template <class Words>
struct page_move_kernel {
  using word = view_value_t<Words>;
  static constexpr int max_threads = tuning::page_move.threads;
  static constexpr int resident_blocks = tuning::page_move.resident_blocks;
  static constexpr int batch = tuning::page_move.batch;
  static constexpr int tile = max_threads * batch;
  using shared = no_shared;

  paged_range range;
  Words words;
  word* spare;
  index_t row_words;
  index_t page_words;
  index_t share;
  int shares;
  int first_page;

  IMPEL_DEVICE void operator()(shared& /*none*/, tile_memory /*none*/) const {
    const index_t begin = block_index() % shares * share;
    const index_t end = lesser(begin + share, page_words);
    if (first_page >= 0) return write_page(first_page + block_index() / shares, begin, end);
    IMPEL_UNROLL_BY(1)
    for (int k = block_index() / shares; k < range.starts[0]; k += block_count() / shares) {
      IMPEL_UNROLL_BY(1)
      for (index_t at = begin; at < end; at += tile) follow(range.starts[1 + k], at, end);
    }
  }

  /// A thread's words of the tile at `start` of a slot, which has `size` of them.
  template <bool Stores>
  IMPEL_DEVICE IMPEL_INLINE void access(int slot, index_t start, index_t size,
                                        word (&held)[batch]) const {
    const bool is_spare = slot >= range.pages();
    start += (is_spare ? slot - range.pages() : slot) * page_words + thread_index();
    const auto left = static_cast<int>(larger<index_t>(0, lesser<index_t>(size, tile)));
    IMPEL_UNROLL
    for (int k = 0; k < batch; ++k) {
      if (k * max_threads + thread_index() >= left) continue;
      word* place = nullptr;
      if constexpr (std::is_pointer_v<Words>) {
        place = (is_spare ? spare : words) + start + k * max_threads;
      } else {
        place = is_spare ? spare + start + k * max_threads : &words[start + k * max_threads];
      }
      if constexpr (Stores) {
        *place = held[k];
      } else {
        held[k] = *place;
      }
    }
  }

  IMPEL_DEVICE IMPEL_INLINE void write_page(int page, index_t begin, index_t end) const {
    if (page * range.page_rows >= range.moved_rows()) return;
    const int target = page / range.piece_pages;
    const int slot = range.slot_of[page];
    // Where the next piece's rows start, from the start of this page.
    index_t start = -(page % range.piece_pages) * page_words;
    IMPEL_UNROLL_BY(1)
    for (int piece = 0; piece < range.pieces && start < end; ++piece) {
      const index_t source = range.cut(target, piece) * row_words - start;
      const index_t next = range.cut(target + 1, piece) * row_words - source;
      IMPEL_UNROLL_BY(1)
      for (index_t at = larger(begin, start), last = lesser(end, next); at < last; at += tile) {
        word held[batch] = {};
        access<false>(piece * range.piece_pages, source + at, last - at, held);
        access<true>(slot, at, last - at, held);
      }
      start = next;
    }
  }

  /// No other thread touches these words of any page on the way, so none need wait.
  IMPEL_DEVICE IMPEL_INLINE void follow(int first, index_t at, index_t end) const {
    const index_t words_moved = range.moved_rows() * row_words;
    // The first step puts the first page's words aside, for the end of a cycle.
    word aside[batch] = {};
    IMPEL_UNROLL_BY(1)
    for (int page = -1, next = first;; page = next, next = range.slot_of[page]) {
      const bool closes = page >= 0 && next == first;
      const index_t size = lesser(end, words_moved - (page < 0 ? first : page) * page_words) - at;
      word held[batch];
      detail::copy_bytes(held, aside);
      access<false>(next, at, closes ? 0 : size, held);
      if (page < 0) detail::copy_bytes(aside, held);
      access<true>(page, at, page < 0 ? 0 : size, held);
      if (closes || next >= range.pages()) return;
    }
  }
};

template <class Words>
IMPEL_COLD void move_pages(context& call, const paged_range& range, Words words,
                           std::size_t row_bytes) {
  using kernel = page_move_kernel<Words>;
  using word = typename kernel::word;
  const auto row_words = static_cast<index_t>(row_bytes / sizeof(word));
  const scratch<word, context> spare(call, range.piece_rows() * row_words);
  const index_t page_words = range.page_rows * row_words;
  const index_t most_shares = most_blocks(kernel::max_threads) / range.piece_pages;
  const index_t share =
      round_up(divide_up(page_words, most_shares), tuning::page_share_tiles * kernel::tile);
  const auto shares = static_cast<int>(divide_up(page_words, share));
  const auto launch_on = [&](int first_page, index_t pages) {
    gpu::launch(
        call, {pages * shares, kernel::max_threads},
        kernel{range, words, spare.data(), row_words, page_words, share, shares, first_page});
  };
  for (int page = 0; page < range.pages(); page += range.round_pages())
    launch_on(page, lesser(range.round_pages(), range.pages() - page));
  launch_on(-1, range.piece_pages);
}

/// Whether a view's elements are bytes in memory, or tuples of such columns.
template <class View, class Reference = view_reference_t<View>>
inline constexpr bool is_pageable =
    !is_view<View> || (std::is_same_v<Reference, view_value_t<View>&> &&
                       is_plain_bytes<view_value_t<View>> && !copies_elements<View>);
template <class... Columns, class Reference>
inline constexpr bool is_pageable<zipped<Columns...>, Reference> = (is_pageable<Columns> && ...);

template <class View>
void move_columns(context& call, const paged_range& range, [[maybe_unused]] const View& view) {
  using value = view_value_t<View>;
  if constexpr (std::is_pointer_v<View>) {
    gpu::move_pages(call, range, reinterpret_cast<page_word_t<value>*>(view), sizeof(value));
  } else if constexpr (is_view<View>) {
    gpu::move_pages(call, range, element_words<View>{view}, sizeof(value));
  }
}

template <class... Columns>
void move_columns(context& call, const paged_range& range, const zipped<Columns...>& view);

template <class Zipped, std::size_t... Index>
void move_each_column(context& call, const paged_range& range, const Zipped& view,
                      std::index_sequence<Index...> /*all*/) {
  (gpu::move_columns(call, range, impel::get<Index>(view.bases)), ...);
}

template <class... Columns>
void move_columns(context& call, const paged_range& range, const zipped<Columns...>& view) {
  gpu::move_each_column(call, range, view, std::index_sequence_for<Columns...>{});
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
