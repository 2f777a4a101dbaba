// Cuts a range into blocks, and gives threads and blocks their scratch.
#pragma once

#include "../memory/streaming.h"
#include "cost.h"
#include "per_thread.h"
#include "team.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

/// Gives each thread `many` blocks, so that uneven work balances, or as `few` where handing them
/// out could take as long as the work. None is much longer than `longest`.
inline blocks cut_between(const context& c, index_t first, index_t last, index_t few, index_t many,
                          index_t longest) {
  constexpr index_t whole_lines = 64;
  constexpr index_t quick_share = 16384;
  const index_t n = larger<index_t>(last - first, 1);
  if (c.grain() > 0) return {first, last, lesser(c.grain(), n)};
  const index_t share = divide_up(n, c.planned_width());
  // A short range is shared only if its items are costly.
  const index_t shortest = n < 8192 ? 1 : divide_up(lesser(share, quick_share), few);
  const index_t size = lesser(longest, larger(divide_up(share, many), shortest));
  return {first, last, size > 4 * whole_lines ? round_up(size, whole_lines) : size};
}

inline blocks cut(const context& c, index_t first, index_t last, index_t longest = 65536) {
  return cut_between(c, first, last, 4, 16, longest);
}

/// How many items stay in a core's cache between two passes.
inline index_t cached_items(std::size_t item_bytes) {
  return static_cast<index_t>(divide_up(std::size_t{256} << 10, item_bytes));
}

/// Blocks that stay in that cache. They take turns, and each turn costs a cache miss, so they are
/// fewer.
inline blocks cut_for_cache(const context& c, index_t first, index_t last, std::size_t item_bytes) {
  return cut_between(c, first, last, 1, 2, cached_items(item_bytes));
}

/// Blocks for a range that is_timed: a short one to time, and `each` for a thread. They are few,
/// since cheap work runs them all. Few items average out less, and get twice as many.
inline blocks cut_for_timing(const context& c, index_t n, index_t each,
                             index_t longest = always_worthwhile) {
  const auto in_registers = [](index_t size) {
    return size > 32 ? round_up(size, index_t{16}) : size;
  };
  const index_t count = larger<index_t>(8, (n < 1024 ? 2 : 1) * each * c.planned_width());
  const index_t size = lesser(longest, in_registers(divide_up(n, count)));
  const index_t lead = lesser(size, in_registers(divide_up(n, index_t{64})));
  return {lead - size, n, size};
}

/// Blocks that take turns, for work that may be timed. `n` is at least 1.
inline blocks cut_for_turns(const context& c, index_t n, std::size_t item_bytes) {
  return is_timed(c, n) ? cut_for_timing(c, n, 1, cached_items(item_bytes))
                        : cut_for_cache(c, 0, n, item_bytes);
}

/// Covers [0, n) with calls of `body(first, count)`, on as many threads as the work deserves.
/// `is_plain` says that it is known to be cheap.
inline void spread(const context& c, index_t n, callback<index_t, index_t> body,
                   bool is_plain = false) {
  if (n <= 0) return;
  if (stays_whole(c, n, is_plain)) return body(0, n);
  const blocks range = is_timed(c, n) ? cut_for_timing(c, n, 2) : cut(c, 0, n);
  const auto run = [&](index_t block) { body(range.start_of(block), range.size_of(block)); };
  const index_t done = is_timed(c, n) ? threads::run_while_cheap(range, run) : 0;
  if (done == range.count()) return;
  // The shares lie where they would had nothing been timed, and so in the caches of the last call.
  const auto run_rest = [&](int /*worker*/, index_t block) {
    if (block >= done) run(block);
  };
  team(c).run_any_order(range.count(), run_rest);
}

/// Calls `take`, which allocates scratch. If timed steps have `done` some of the work, lack of
/// memory gives false, and the caller finishes on this thread.
inline bool took_scratch([[maybe_unused]] index_t done, callback<> take) {
#if defined(__cpp_exceptions)
  try {
    take();
  } catch (const std::bad_alloc&) {
    if (done == 0) throw;
    return false;
  }
#else
  take();
#endif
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
  // No two threads write to one cache line.
  static constexpr index_t gap = 128 / sizeof(T);

  index_t stride_;
  buffer<T> memory_;
};

/// A value for each block, empty until the block sets it.
template <class T>
class block_results {
 public:
  block_results(context& c, index_t count) : memory_(c, count), slots_(memory_.data()) {
    for (index_t i = 0; i < count; ++i) detail::construct(memory_.data() + i);
    slots_.adopt(count);
  }

  optional_storage<T>& operator[](index_t block) const { return slots_.data()[block]; }

 private:
  buffer<optional_storage<T>> memory_;
  serial::raw_buffer<optional_storage<T>> slots_;
};

}  // namespace detail::threads
IMPEL_NAMESPACE_END
