// Cuts a range into blocks, and gives threads and blocks their scratch and their views.
#pragma once

#include <new>

#include "../memory/elements.h"
#include "../memory/streaming.h"
#include "context.h"
#include "cost.h"
#include "team.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

/// `size`, or a little more, so that vector loops have no tails.
inline index_t in_registers(index_t size) { return size > 32 ? round_up(size, index_t{16}) : size; }

/// `range`, or in a size query, blocks as long and as many as those of any shorter range, which may
/// be cut into `pieces` whatever its length. They are not timed.
inline blocks or_shorter(const context& c, const blocks& range, index_t pieces) {
  if (!c.is_query() || c.grain() > 0) return range;
  const index_t size = in_registers(range.size);
  return {0, size * lesser(range.last, larger(pieces, range.count()) + 2), size};
}

/// Blocks of this size start on different cache lines.
inline index_t in_lines(index_t size) { return size > 256 ? round_up(size, index_t{64}) : size; }

/// Gives each thread `many` blocks, so that uneven work balances, or as `few` where handing them
/// out could take as long as the work. None is much longer than `longest`.
inline blocks cut_between(const context& c, index_t first, index_t last, index_t few, index_t many,
                          index_t longest) {
  const index_t n = larger<index_t>(last - first, 1);
  if (c.grain() > 0) return {first, last, lesser(c.grain(), n)};
  const index_t share = divide_up(n, c.planned_width());
  const index_t shortest =
      n < tuning::least_cheap_range ? 1 : divide_up(lesser(share, tuning::quick_share), few);
  const index_t size = lesser(longest, larger(divide_up(share, many), shortest));
  return or_shorter(c, {first, last, in_lines(size)}, larger<index_t>(8, many * c.planned_width()));
}

inline blocks cut(const context& c, index_t first, index_t last,
                  index_t longest = tuning::longest_block) {
  return cut_between(c, first, last, 4, 16, longest);
}

/// How many items stay in a core's cache between two passes.
inline index_t cached_items(std::size_t item_bytes) {
  return in_lines(static_cast<index_t>(divide_up(tuning::block_bytes, item_bytes)));
}

/// Blocks that stay in that cache. They take turns, and each turn costs a cache miss, so they are
/// fewer.
inline blocks cut_for_cache(const context& c, index_t first, index_t last, std::size_t item_bytes) {
  return cut_between(c, first, last, 1, 2, cached_items(item_bytes));
}

/// Blocks for a range that is_timed: a short one to time, and `each` for a thread. They are few,
/// since cheap work runs them all.
inline blocks cut_for_timing(const context& c, index_t n, index_t each,
                             index_t longest = tuning::always_worthwhile) {
  const auto count = [&](index_t factor) {
    return larger<index_t>(8, factor * each * c.planned_width());
  };
  const index_t size =
      lesser(longest, in_registers(divide_up(n, count(n < tuning::few_timed_items ? 2 : 1))));
  const index_t lead = lesser(size, in_registers(divide_up(n, tuning::timed_part)));
  return or_shorter(c, {lead - size, n, size, true}, count(2));
}

/// Blocks that take turns, for work that may be timed. `n` is at least 1.
inline blocks cut_for_turns(const context& c, index_t n, std::size_t item_bytes) {
  return is_timed(c, n) ? cut_for_timing(c, n, 1, cached_items(item_bytes))
                        : cut_for_cache(c, 0, n, item_bytes);
}

/// Covers the blocks with calls of `run(from, to)`, on as many threads as the work deserves.
inline void run_blocks(const context& c, const blocks& range, callback<index_t, index_t> run) {
  const index_t done = run_while_cheap(range, run);
  if (done == range.count()) return;
  // The shares lie where they would had nothing been timed, and so in the caches of the last call.
  team(c).run_any_order(range.count(), [&](int /*worker*/, index_t block) {
    if (block >= done) run(block, block + 1);
  });
}

/// Covers [0, n) likewise, with calls of `body(first, count)`. `is_plain` says that the work is
/// known to be cheap.
template <class Body>
void spread(const context& c, index_t n, const Body& body, bool is_plain = false) {
  if (n <= 0) return;
  const bool is_whole = stays_whole(c, n, is_plain);
  const blocks range = is_whole         ? blocks{0, n, n}
                       : is_timed(c, n) ? cut_for_timing(c, n, 2)
                                        : cut(c, 0, n);
  const auto run = [&](index_t from, index_t to) {
    // Its number is hidden, so that no block gets a copy of the loop that rounds differently.
    for (index_t block = from; (block = serial::settled(block)) < to; ++block) {
      body(range.start_of(block), range.size_of(block));
    }
  };
  is_whole ? callback<index_t, index_t>(run)(0, 1) : threads::run_blocks(c, range, run);
}

/// Calls `take`, which allocates scratch. If timed steps have `done` some of the work, lack of
/// memory gives false, and the caller finishes on this thread.
inline bool took_scratch(index_t done, callback<> take) {
  if (done > 0) return serial::found_memory(take);
  take();
  return true;
}

template <class T>
using buffer = scratch<T, serial::cpu_context>;

/// Raw memory for `size` elements for each thread.
template <class T>
class stages {
 public:
  stages(context& c, index_t size)
      : stride_(size > 0 ? size + gap : 0), memory_(c, stride_ * c.width()) {}

  T* of(int worker) const { return memory_.data() + stride_ * worker; }

 private:
  static constexpr index_t gap = tuning::apart_bytes / sizeof(T);

  index_t stride_;
  buffer<T> memory_;
};

/// A value for each block, empty until the block sets it.
template <class T>
class block_results {
 public:
  block_results(context& c, index_t count) : memory_(c, count), slots_(memory_.data()) {
    if (c.is_query()) return;
    for (index_t i = 0; i < count; ++i) detail::construct(memory_.data() + i);
    slots_.adopt(count);
  }

  optional_storage<T>& operator[](index_t block) const { return slots_.data()[block]; }

 private:
  buffer<optional_storage<T>> memory_;
  raw_buffer<optional_storage<T>> slots_;
};

/// Gives each thread one copy of a view that is costly to copy, for all of its blocks.
/// `View` is whatever serial::borrow takes. Threads do not share one, since its functors may keep
/// state between calls, unless there is no memory: a copy that puts staged elements back must not
/// fail.
template <class View, bool = serial::is_costly_to_copy<View>&& std::is_copy_constructible_v<View>>
class per_thread {
 public:
  per_thread(const context& /*c*/, View& view) : view_(view) {}

  auto operator+(index_t start) const { return serial::borrow(view_, start); }

 private:
  View& view_;
};

template <class View>
class per_thread<View, true> {
 public:
  per_thread(const context& c, View& view)
      : view_(view),
        copies_(c.width() > 1 ? new (std::nothrow) View*[static_cast<std::size_t>(c.width())]()
                              : nullptr),
        count_(copies_ != nullptr ? c.width() : 0) {}

  per_thread(const per_thread&) = delete;
  per_thread& operator=(const per_thread&) = delete;

  ~per_thread() {
    for (int worker = 0; worker < count_; ++worker) delete copies_[worker];
    delete[] copies_;
  }

  auto operator+(index_t start) const { return serial::borrow(own(), start); }

 private:
  View& own() const {
    if (count_ == 0 || !is_working()) return view_;
    View*& copy = copies_[this_worker()];
    if (copy == nullptr) copy = new (std::nothrow) View(view_);
    return copy != nullptr ? *copy : view_;
  }

  View& view_;
  View** copies_;
  int count_;
};

/// Which blocks start a run of equal keys. They are found before any block runs, since a block may
/// overwrite the keys that its neighbour needs.
class block_heads {
 public:
  /// The end of the range counts as a head.
  template <class Keys, class Equal>
  block_heads(context& c, const blocks& range, const Keys& keys, Equal& equal)
      : heads_(c, range.count() + 1) {
    if (c.is_query()) return;
    bool* const heads = heads_.data();
    heads[0] = true;
    heads[range.count()] = true;
    threads::spread(
        c, range.count() - 1,
        [&](index_t first, index_t count) {
          for (index_t block = first + 1; block <= first + count; ++block) {
            const auto pair = keys + (range.start_of(block) - 1);
            heads[block] = !detail::holds(equal, pair[0], pair[1]);
          }
        },
        is_plain_work<decltype(keys + 0), Equal>);
  }

  bool operator[](index_t block) const { return heads_.data()[block]; }

 private:
  buffer<bool> heads_;
};

}  // namespace detail::threads
IMPEL_NAMESPACE_END
