// Folds a range. The grouping follows from the length, never from threads or timing.
#pragma once

#include "../serial/reduce.h"
#include "blocks.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

template <class Operator, class T>
using self_combination =
    decltype(static_cast<T>(std::declval<Operator&>()(std::declval<T&>(), std::declval<T&>())));

/// Whether a sum can start at any element, and two sums can be joined. If not, only a fold from
/// the left has a meaning.
template <class T, class In, class Operator>
inline constexpr bool can_regroup = std::is_constructible_v<T, serial::element_t<In>>&&
    std::is_copy_constructible_v<T>&& is_valid<self_combination, unsided_t<Operator>, T>;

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
  [[maybe_unused]] const bool is_long = n >= 16384;
  if constexpr (std::is_floating_point_v<T>) {
    if (n >= 64) return threads::fold_in_lanes<T>(in, n, op);
  } else if constexpr (serial::is_tally<In> && std::is_integral_v<T>) {
    auto add = [](std::uint32_t a, auto b) { return a + static_cast<std::uint32_t>(b); };
    if (is_long && n <= serial::longest_tally)
      return static_cast<T>(threads::fold_in_quarters<std::uint32_t>(in, n, add));
  } else if constexpr (std::is_integral_v<T>) {
    if (is_long) return threads::fold_in_quarters<T>(in, n, op);
  }
  return serial::fold(in + 1, n - 1, static_cast<T>(in[0]), op);
}

inline index_t fold_block_size(const context& c, index_t n) {
  if (c.grain() > 0) return lesser(c.grain(), larger<index_t>(n, 1));
  return larger(lesser<index_t>(n / 64 + 1, 1024), lesser<index_t>(n / 256, 65536));
}

template <class In, class T, class Operator, class Sink>
void run_reduce(context& c, In in, length n, T init, Operator op, Sink sink) {
  const index_t count = n.get();
  if constexpr (can_regroup<T, In, Operator>) {
    // Integers are exact, so their grouping is free.
    constexpr bool exact = std::is_integral_v<T>;
    const index_t size = fold_block_size(c, count);
    const auto fold_here = [&](index_t first, index_t items) {
      if constexpr (exact) {
        init = serial::fold(in + first, items, init, op);
      } else {
        const blocks part{first, first + items, size};
        for (index_t block = 0, end = part.count(); block < end; ++block) {
          T sum = threads::fold_block<T>(in + part.start_of(block), part.size_of(block), op);
          init = serial::combine<T>(op, init, sum);
        }
      }
    };
    const blocks rest{run_while_cheap(c, count, exact ? 1 : size, fold_here), count, size};
    if (rest.first < count) {
      const block_results<T> sums(c, rest.count());
      const auto fold_one = [&](int /*worker*/, index_t block) {
        sums[block].set(threads::fold_block<T>(in + rest.start_of(block), rest.size_of(block), op));
      };
      team(c).run_any_order(rest.count(), fold_one, next_direction(count));
      for (index_t block = 0, end = rest.count(); block < end; ++block) {
        init = serial::combine<T>(op, init, *sums[block]);
      }
    }
    sink(std::move(init));
  } else {
    sink(serial::fold(in, count, std::move(init), op));
  }
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
