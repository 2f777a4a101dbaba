// The segmented primitives for types that tiles cannot hold: folds in a copy, sorts of indices.
#pragma once

#include "../heavy/fold.h"
#include "../heavy/order.h"
#include "reduce.h"
#include "scan.h"
#include "sort.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

struct share_a_segment {
  end_marks marks;

  IMPEL_DEVICE bool operator()(index_t item, index_t /*next*/) const {
    return (marks.from(item) & 1) == 0;
  }
};

/// Leaves, for each item, the fold of its segment up to it.
template <class T, class In, class Segments, class Op>
void scan_segments(context& call, run_folds<T>& folds, const In& in, length n,
                   const Segments& segments, const Op& op) {
  if (n.bound == 0) return;
  const zeroed_scratch zeros(call, end_marks::bytes_for(n.bound));
  const end_marks marks = gpu::mark_segments(call, segments, n.bound, zeros.as<unsigned>());
  gpu::scan_runs(call, folds, indices{}, in, n, share_a_segment{marks}, op);
}

template <class Segments, class Out, class T, class Op>
struct deliver_segment_fold {
  run_fold<T, true>* folds;
  Segments segments;
  Out out;
  T init;
  Op op;

  IMPEL_DEVICE void operator()(index_t segment) const {
    T sum = init;
    if (segments.size_of(segment) > 0)
      gpu::fold_into(sum, op, sum, folds[segments.end_of(segment) - 1].value);
    detail::assign(out[segment], sum);
  }
};

template <class In, class Segments, class Out, class T, class Op,
          std::enable_if_t<!is_light<T>, int> = 0>
void run_segmented_reduce(context& call, In in, length n, Segments segments, Out out, const T& init,
                          Op op) {
  run_folds<T> folds(call, n);
  gpu::scan_segments(call, folds, in, n, segments, op);
  gpu::run_each_index(
      call, segments.count,
      deliver_segment_fold<Segments, Out, T, Op>{folds.data(), segments, out, init, op});
}

template <class Segments, class Deliver>
struct within_segments {
  Segments segments;
  Deliver deliver;

  IMPEL_DEVICE void operator()(index_t i) const {
    if (i >= segments.start_of(0) && i < segments.end()) deliver(i);
  }
};

template <class In, class Segments, class Out, class Seed, class Op,
          std::enable_if_t<!is_light<typename Seed::type>, int> = 0>
void run_segmented_scan(context& call, In in, length n, Segments segments, Out out,
                        const Seed& seed, Op op) {
  using deliver = within_segments<Segments, deliver_scan_by_key<Out, Seed, Op>>;
  run_folds<typename Seed::type> folds(call, n);
  gpu::scan_segments(call, folds, in, n, segments, op);
  gpu::run_each_index(call, n, deliver{segments, {folds.data(), out, seed, op}});
}

template <class Key, class Values, class Segments, class Less,
          std::enable_if_t<!(is_light<Key> && is_carried<Values>), int> = 0>
void run_segmented_sort(context& call, keyed<Key*, Values> rows, length n, Segments segments,
                        Less less) {
  gpu::sort_through_indices(
      call, rows.keys, rows.values, n, less, [&](auto* sorted, auto carried, const auto& by) {
        run_segmented_sort(call, keyed<decltype(sorted), decltype(carried)>{sorted, carried}, n,
                           segments, by);
      });
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
