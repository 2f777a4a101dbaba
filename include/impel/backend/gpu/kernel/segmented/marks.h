// A bit for each item that says whether a segment ends with it, and folds that follow such bits.
#pragma once

#include "../../../common/segments.h"
#include "../../block/runs.h"
#include "../elementwise.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// The bits of a whole range, in zeroed global memory.
struct end_marks {
  unsigned* words;

  /// With room to read 64 bits from any item on.
  static std::size_t bytes_for(index_t items) {
    return static_cast<std::size_t>(items / 64 + 2) * sizeof(std::uint64_t);
  }

  IMPEL_DEVICE IMPEL_INLINE std::uint64_t from(index_t item) const {
    const unsigned* at = words + (item >> 5);
    const auto skipped = static_cast<unsigned>(item & 31);
    const std::uint64_t low = (std::uint64_t{at[1]} << 32 | at[0]) >> skipped;
    return low | std::uint64_t{at[2]} << 32 << (32 - skipped);
  }
};

/// Marks the items before a few neighbouring offsets. Those that share a word share an atomic.
template <class Segments>
struct mark_ends {
  static constexpr int batch = 8;
  Segments segments;
  index_t items;
  end_marks marks;

  IMPEL_DEVICE void operator()(index_t which) const {
    const index_t count = segments.count.get();
    index_t last[batch];
    IMPEL_UNROLL
    for (int k = 0; k < batch; ++k) {
      last[k] = segments.start_of(lesser(which * batch + k, count)) - 1;
    }
    unsigned bits = 0;
    IMPEL_UNROLL
    for (int k = 0; k < batch; ++k) {
      if (last[k] < 0 || last[k] >= items) continue;
      bits |= 1U << (last[k] & 31);
      if (k + 1 < batch && last[(k + 1) % batch] >> 5 == last[k] >> 5) continue;
      atomicOr(marks.words + (last[k] >> 5), bits);
      bits = 0;
    }
  }
};

template <class Segments>
end_marks mark_segments(context& call, const Segments& segments, index_t items, unsigned* zeros) {
  using marker = mark_ends<Segments>;
  run_bulk(call, indices{}, detail::divide_up(segments.count.bound + 1, marker::batch),
           marker{segments, items, {zeros}});
  return {zeros};
}

/// Folds a thread's items, starting afresh after each one whose bit in `ends` is set. At each of
/// those it calls `ended(i, fold)`.
template <class T, class Bits, class Op, class Ended>
IMPEL_DEVICE IMPEL_INLINE bare_optional<run_fold<T, false>> fold_marked(T* items, thread_span mine,
                                                                        Bits ends, const Op& op,
                                                                        Ended ended) {
  bare_optional<run_fold<T, false>> result;
  if (!mine.has_items()) return result;
  const int inner_items = mine.end - 1 - mine.begin;
  const unsigned marks = ((ends & ((Bits{1} << inner_items) - 1)) != 0 ? 2U : 0U) |
                         static_cast<unsigned>(ends >> inner_items & 1);
  bare_optional<T> fold;
  fold.set(items[mine.begin]);
  IMPEL_UNROLL_BY(6)
  for (int i = mine.begin + 1; i < mine.end; ++i, ends >>= 1) {
    T value = items[i];
    if ((ends & 1) != 0) {
      ended(i - 1, fold.value);
      fold.set(value);
    } else {
      fold.set(op(fold.value, value));
    }
  }
  if ((ends & 1) != 0) ended(mine.end - 1, fold.value);
  result.set(run_fold<T, false>{fold.value, marks});
  return result;
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
