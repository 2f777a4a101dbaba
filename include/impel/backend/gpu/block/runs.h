// Folding runs of equal keys as an ordinary scan.
//
// An item knows whether it ends a run, by looking at the next key. Looking back instead would read
// a key that an earlier tile may have overwritten.
#pragma once

#include "look_back.h"
#include "stage.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// A stretch of items: the fold of its last run, and where runs end in it.
template <class T, bool Counts>
struct run_fold {
  using marks_t = std::conditional_t<Counts, std::uint64_t, unsigned>;

  T value;
  /// Bit 0: the last item ends a run. Above it: how many runs end earlier, or merely whether any
  /// do.
  marks_t marks;

  IMPEL_DEVICE bool ends_run() const { return (marks & 1) != 0; }
  IMPEL_DEVICE bool has_inner_end() const { return marks > 1; }
  IMPEL_DEVICE index_t ended_runs() const { return static_cast<index_t>((marks + 1) >> 1); }
};

template <class T, bool Counts, class Op>
struct join_runs {
  using fold = run_fold<T, Counts>;
  Op op;

  IMPEL_DEVICE IMPEL_INLINE fold operator()(fold& a, fold& b) const {
    const auto ended = static_cast<typename fold::marks_t>(a.ended_runs());
    const auto marks = Counts ? b.marks + 2 * ended : b.marks | (ended != 0 ? 2U : 0U);
    if (a.ends_run() || b.has_inner_end()) return {b.value, marks};
    return {static_cast<T>(op(a.value, b.value)), marks};
  }

  IMPEL_DEVICE static bool ignores_earlier(const fold& later) {
    return !Counts && later.has_inner_end();
  }
};

/// A tile's keys and values in shared memory, and one thread's share of them.
template <class Key, class T>
struct keyed_tile {
  Key* keys;
  T* values;
  thread_span mine;
  /// Whether this thread's last item has a key after it, which is then `following`.
  bool is_followed;
  bare_optional<Key> following;

  template <class Keys, class Values>
  IMPEL_DEVICE IMPEL_INLINE keyed_tile(const Keys& all_keys, const Values& all_values,
                                       tile_span span, int per_thread, tile_memory& memory) {
    const int key_count = span.size + (span.is_last ? 0 : 1);
    keys = gpu::stage_tile<Key, tuning::prefetch_kib / 2>(
        all_keys, {span.start, key_count, span.is_last, span.left}, memory);
    values = gpu::stage_tile<T, tuning::prefetch_kib / 2>(all_values, span, memory);
    mine = thread_span::of(span.size, per_thread);
    finish_staging();
    is_followed = mine.end < key_count;
    if (is_followed) following.set(keys[mine.end]);
  }

  /// Folds this thread's items, which must exist. At each item `i` that ends a run, calls
  /// `ended(i, fold, next_key)`; the range's last item has no next key, and gives its own.
  template <class Equal, class Op, class Ended>
  IMPEL_DEVICE IMPEL_INLINE T fold_runs(const Equal& equal, const Op& op, Ended ended) {
    bare_optional<Key> key;
    bare_optional<T> fold;
    key.set(keys[mine.begin]);
    fold.set(values[mine.begin]);
    IMPEL_UNROLL_BY(4)
    for (int i = mine.begin + 1; i < mine.end; ++i) {
      Key next = keys[i];
      T value = values[i];
      if (detail::holds(equal, key.value, next)) {
        fold.set(static_cast<T>(op(fold.value, value)));
      } else {
        ended(i - 1, fold.value, next);
        fold.set(value);
      }
      key.set(next);
    }
    ends_run = !is_followed || !detail::holds(equal, key.value, following.value);
    if (ends_run) ended(mine.end - 1, fold.value, is_followed ? following.value : key.value);
    return fold.value;
  }

  /// Whether this thread's last item ends a run, once fold_runs has returned.
  bool ends_run = false;
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
