// reduce and find. A fold's grouping follows from the length, never from threads or timing.
#pragma once

#include "../schedule/blocks.h"
#include "../serial/reduce.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

template <class Operator, class T>
using self_combination =
    decltype(static_cast<T>(std::declval<Operator&>()(std::declval<T&>(), std::declval<T&>())));

/// Whether a sum can start at any element, and two sums can be joined. If not, only a fold from
/// the left has a meaning.
template <class T, class In, class Operator>
inline constexpr bool can_regroup = std::is_constructible_v<T, view_element_t<In>>&&
    std::is_copy_constructible_v<T>&& is_valid<self_combination, unsided_t<Operator>, T>;

/// Counting a number in an array needs no timing, as finding it needs none.
template <side Side, class Count, class Predicate, class Stored, class Operator>
inline constexpr bool
    is_plain_work<mapped<sided_function<Side, one_if<Count, Predicate>>, Stored*>, Operator> =
        serial::can_read_ahead<mapped<answers<true, Predicate>, Stored*>>;

/// Compilers may not reorder floating-point sums, so these are given independent lanes.
template <class T, class In, class Operator>
T fold_in_lanes(In in, index_t n, Operator& op) {
  constexpr index_t width = 64 / sizeof(T);
  T lanes[width];
  for (index_t k = 0; k < width; ++k) lanes[k] = static_cast<T>(in[k]);
  index_t i = width;
  for (; i + width <= n; i += width) {
    for (index_t k = 0; k < width; ++k) lanes[k] = serial::combine<T>(op, lanes[k], in[i + k]);
  }
  return serial::fold(in + i, n - i, serial::fold(lanes + 1, width - 1, lanes[0], op), op);
}

/// Folds the quarters of a range side by side: a core fetches four streams faster than one.
template <class T, class In, class Operator>
T fold_in_quarters(In in, index_t n, Operator& op) {
  const index_t quarter = n / 4;
  T sums[4];
  for (index_t k = 0; k < 4; ++k) sums[k] = static_cast<T>(in[k * quarter]);
  for (index_t i = 1; i < quarter; ++i) {
    IMPEL_HOST_UNROLL
    for (index_t k = 0; k < 4; ++k) sums[k] = serial::combine<T>(op, sums[k], in[k * quarter + i]);
  }
  return serial::fold(in + 4 * quarter, n % 4, serial::fold(sums + 1, 3, sums[0], op), op);
}

/// `n` is at least 1.
template <class T, class In, class Operator>
T fold_block(const In& in, index_t n, Operator& op) {
  [[maybe_unused]] const bool is_long = n >= tuning::fold_in_quarters_from;
  if constexpr (std::is_floating_point_v<T>) {
    if (n >= tuning::fold_in_lanes_from) return threads::fold_in_lanes<T>(in, n, op);
  } else if constexpr (serial::is_tally<In> && std::is_integral_v<T>) {
    auto add = [](std::uint32_t a, auto b) { return a + static_cast<std::uint32_t>(b); };
    if (is_long && n <= serial::longest_tally)
      return static_cast<T>(threads::fold_in_quarters<std::uint32_t>(in, n, add));
  } else if constexpr (std::is_integral_v<T>) {
    if (is_long) return threads::fold_in_quarters<T>(in, n, op);
  }
  return serial::fold(in + 1, n - 1, static_cast<T>(in[0]), op);
}

template <class In, class T, class Operator>
T fold_blocks(const In& in, const blocks& range, T sum, Operator& op) {
  for (index_t block = 0, end = range.count(); block < end; ++block) {
    T part = threads::fold_block<T>(in + range.start_of(block), range.size_of(block), op);
    sum = serial::combine<T>(op, sum, part);
  }
  return sum;
}

/// Integers are `exact`, so their grouping need not be the same on any number of threads.
inline blocks cut_for_folding(const context& c, index_t n, bool exact) {
  if (exact && is_timed(c, n)) {
    blocks range = cut_for_timing(c, n, 1);
    // A block's first item starts its sum, so one item more leaves the loop no tail.
    if (range.is_timed && range.size > 32) ++range.size;
    return range;
  }
  if (c.grain() > 0) return cut(c, 0, n);
  const index_t size = larger(lesser(n / tuning::few_fold_blocks + 1, tuning::short_fold_block),
                              lesser(n / tuning::many_fold_blocks, tuning::longest_block));
  // A shorter range that is cut for timing has up to two blocks for each thread.
  return or_shorter(c, {0, n, size, is_timed(c, n)},
                    larger<index_t>(tuning::few_fold_blocks, 2 * c.planned_width()));
}

/// Folds the blocks into `total`, in their order, on as many threads as they deserve.
template <class In, class T, class Operator>
void share_fold(context& c, In& in, const blocks& range, T& total, Operator& op) {
  const per_thread<In> ins(c, in);
  const auto fold_one = [&](index_t block, optional_storage<T>& sum) {
    sum.set(threads::fold_block<T>(ins + range.start_of(block), range.size_of(block), op));
  };
  const auto join_one = [&](T& sum) { total = serial::combine<T>(op, total, sum); };
  const callback<index_t, optional_storage<T>&> fold = fold_one;
  const callback<T&> join = join_one;
  const auto fold_here = [&](index_t from, index_t to) {
    for (index_t block = from; block < to; ++block) {
      optional_storage<T> sum;
      fold(block, sum);
      join(*sum);
    }
  };
  const index_t end = range.count();
  const bool is_alone = c.stays_serial(range.last, 2);
  const index_t done = is_alone ? 0 : threads::run_while_cheap(range, fold_here);
  optional_storage<block_results<T>> memory;
  const bool shares =
      !is_alone && done < end && threads::took_scratch(done, [&] { memory.set(c, end - done); });
  if (c.is_query()) return;
  if (!shares) return fold_here(done, end);
  const block_results<T>& sums = *memory;
  team(c).run_any_order(end - done, [&](int /*worker*/, index_t k) { fold(done + k, sums[k]); });
  for (index_t k = 0; k < end - done; ++k) join(*sums[k]);
}

template <class In, class T, class Operator, class Sink>
void run_reduce(context& c, In in, length n, T init, Operator op, Sink sink) {
  const index_t count = c.length_of(n);
  if constexpr (can_regroup<T, In, Operator>) {
    constexpr bool exact = std::is_integral_v<T>;
    if constexpr (!exact && is_plain_work<In, Operator>) {
      if (is_timed(c, count)) {
        if (!c.is_query())
          sink(threads::fold_blocks(in, cut_for_folding(c, count, exact), std::move(init), op));
        return;
      }
    }
    if (!exact || !threads::stays_whole(c, count, is_plain_work<In, Operator>)) {
      threads::share_fold(c, in, cut_for_folding(c, count, exact), init, op);
      if (!c.is_query()) sink(std::move(init));
      return;
    }
  }
  if (!c.is_query()) sink(serial::fold(in, count, std::move(init), op));
}

/// Starts no block beyond the first true flag.
template <class Flags, class Sink>
void run_find(context& c, Flags flags, length n, Sink sink) {
  if (c.is_query()) return;
  const index_t count = n.get();
  // Comparing numbers needs no timing.
  constexpr bool is_plain = serial::can_read_ahead<Flags>;
  const per_thread<Flags> all_flags(c, flags);
  if (stays_whole(c, count, is_plain)) {
    return sink(serial::first_true_in_batches(all_flags + 0, count));
  }
  std::atomic<index_t> best{count};
  const auto search = [&](const blocks& range) {
    team crew(c);
    const auto search_block = [&](int /*worker*/, index_t block) {
      const index_t first = range.start_of(block);
      const index_t size = range.size_of(block);
      const index_t found = first + serial::first_true_in_batches(all_flags + first, size);
      if (found == first + size) return;
      crew.stop();
      index_t seen = best.load(std::memory_order_relaxed);
      while (found < seen && !best.compare_exchange_weak(seen, found, std::memory_order_relaxed)) {
      }
    };
    crew.run_in_order(range, search_block);
  };
  // An early answer wakes no thread, however long the range.
  const index_t front = c.grain() > 0 ? 0 : is_timed(c, count) ? count : tuning::find_front;
  if (front > 0) search(is_plain ? blocks{0, front, front, true} : cut_for_timing(c, front, 1));
  if (front < count && best.load(std::memory_order_relaxed) == count) {
    search(cut(c, front, count, tuning::find_block));
  }
  sink(best.load(std::memory_order_relaxed));
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
