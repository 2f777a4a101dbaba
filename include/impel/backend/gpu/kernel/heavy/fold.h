// reduce and the scans for heavy types, as scans in place over a copy.
#pragma once

#include "../reduce.h"
#include "../reduce_by_key.h"
#include "steps.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Makes `later` the fold of both.
template <class T, class Op>
IMPEL_DEVICE IMPEL_INLINE void absorb(T& earlier, T& later, const Op& op) {
  gpu::fold_into(later, op, earlier, later);
}

/// join_runs, in place.
template <class T, class Op>
IMPEL_DEVICE IMPEL_INLINE void absorb(run_fold<T, true>& earlier, run_fold<T, true>& later,
                                      const Op& op) {
  if (!earlier.ends_run() && !later.has_inner_end()) gpu::absorb(earlier.value, later.value, op);
  later.marks += 2 * static_cast<std::uint64_t>(earlier.ended_runs());
}

/// One level of a scan in place. Its items lie `stride` apart, in groups of `group`.
template <class T, class Op>
struct scan_level {
  static constexpr index_t group = 16;
  T* items;
  length count;
  Op op;
  index_t stride;
  /// Going up scans each group by itself; going down adds what lies before the group.
  bool goes_up;

  IMPEL_DEVICE void operator()(index_t which) const {
    const index_t before = which * group * stride - 1;
    const index_t end = lesser(count.get(), before + group * stride + (goes_up ? 1 : 0));
    if (!goes_up && which == 0) return;
    IMPEL_UNROLL_BY(1)
    for (index_t i = before + (goes_up ? 2 : 1) * stride; i < end; i += stride) {
      gpu::absorb(items[goes_up ? i - stride : before], items[i], op);
    }
  }
};

template <class T, class Op>
void scan_in_place(context& call, T* items, length count, const Op& op) {
  using level = scan_level<T, Op>;
  const auto run = [&](index_t stride, bool goes_up) {
    gpu::run_each_index(call, detail::divide_up(count.bound, stride * level::group),
                        level{items, count, op, stride, goes_up});
  };
  index_t stride = 1;
  for (; stride < count.bound; stride *= level::group) run(stride, true);
  for (stride /= level::group * level::group; stride > 0; stride /= level::group)
    run(stride, false);
}

/// The fold of every `lanes`th item from `lane` on.
template <class In, class T, class Op>
struct fold_lane {
  T* folds;
  In in;
  length count;
  index_t lanes;
  Op op;

  IMPEL_DEVICE void operator()(index_t lane) const {
    T fold = static_cast<T>(in[lane]);
    IMPEL_UNROLL_BY(1)
    for (index_t i = lane + lanes; i < count.get(); i += lanes) {
      auto&& item = in[i];
      gpu::fold_into(fold, op, fold, item);
    }
    gpu::convert_into(folds + lane, std::move(fold));
  }
};

template <class T, class Op, class Sink>
struct deliver_fold {
  T* scanned;
  length count;
  T init;
  Op op;
  Sink sink;

  IMPEL_DEVICE void operator()(index_t /*zero*/) const {
    T first = init;
    if (count.get() > 0) gpu::fold_into(first, op, first, scanned[count.get() - 1]);
    gpu::apart_if_huge<T>([&] { sink(first); });
  }
};

template <class In, class T, class Op, class Sink, std::enable_if_t<!is_light_fold<T>, int> = 0>
void run_reduce(context& call, In in, length count, const T& init, Op op, Sink sink) {
  const index_t most = tuning::heavy_folds_per_multiprocessor * call.multiprocessors();
  const length lanes(lesser(count.bound, most), count.actual);
  live_array<T, context> folds(call, lanes);
  gpu::run_each_index(call, lanes, fold_lane<In, T, Op>{folds.data(), in, count, lanes.bound, op});
  gpu::scan_in_place(call, folds.adopt(), lanes, op);
  gpu::run_each_index(call, 1, deliver_fold<T, Op, Sink>{folds.data(), lanes, init, op, sink});
}

/// A scan's result for one item, from the inclusive folds of it and of the item before it in its
/// run, which is null at the run's start.
template <class Seed, class Op, class T, class Out>
IMPEL_DEVICE IMPEL_INLINE void write_scanned(const Seed& seed, const Op& op, T* previous, T& own,
                                             Out&& out) {
  if constexpr (Seed::has_value) {
    T result = seed.value;
    if (T* fold = Seed::exclusive ? previous : detail::address_of(own))
      gpu::fold_into(result, op, result, *fold);
    detail::assign(static_cast<Out&&>(out), result);
  } else {
    detail::assign(static_cast<Out&&>(out), own);
  }
}

template <class Out, class Seed, class Op>
struct deliver_scan {
  using T = typename Seed::type;
  T* scanned;
  Out out;
  Seed seed;
  Op op;

  IMPEL_DEVICE void operator()(index_t i) const {
    gpu::write_scanned(seed, op, i > 0 ? scanned + i - 1 : nullptr, scanned[i], out[i]);
  }
};

template <class In, class Out, class Seed, class Op,
          std::enable_if_t<!is_light<typename Seed::type>, int> = 0>
void run_scan(context& call, In in, length count, Out out, const Seed& seed, Op op) {
  using T = typename Seed::type;
  live_array<T, context> items(call, count);
  run_copy(call, in, count, constructing<T*>{items.data()});
  gpu::scan_in_place(call, items.adopt(), count, op);
  gpu::run_each_index(call, count, deliver_scan<Out, Seed, Op>{items.data(), out, seed, op});
}

template <class T>
using run_folds = live_array<run_fold<T, true>, context>;

template <class Keys, class In, class T, class Equal>
struct start_run_fold {
  run_fold<T, true>* folds;
  Keys keys;
  In in;
  length count;
  Equal equal;

  IMPEL_DEVICE void operator()(index_t i) const {
    const bool ends_run = i + 1 == count.get() || !detail::holds(equal, keys[i], keys[i + 1]);
    gpu::convert_into(detail::address_of(folds[i].value), in[i]);
    folds[i].marks = ends_run ? 1 : 0;
  }
};

template <class T, class Keys, class In, class Equal, class Op>
void scan_runs(context& call, run_folds<T>& folds, const Keys& keys, const In& in, length count,
               const Equal& equal, const Op& op) {
  gpu::run_each_index(call, count,
                      start_run_fold<Keys, In, T, Equal>{folds.data(), keys, in, count, equal});
  gpu::scan_in_place(call, folds.adopt(), count, op);
}

template <class Out, class Seed, class Op>
struct deliver_scan_by_key {
  using T = typename Seed::type;
  run_fold<T, true>* folds;
  Out out;
  Seed seed;
  Op op;

  IMPEL_DEVICE void operator()(index_t i) const {
    const bool continues = i > 0 && !folds[i - 1].ends_run();
    gpu::write_scanned(seed, op, continues ? detail::address_of(folds[i - 1].value) : nullptr,
                       folds[i].value, out[i]);
  }
};

template <class Keys, class In, class Out, class Seed, class Equal, class Op,
          std::enable_if_t<!is_light_keyed<Keys, typename Seed::type>, int> = 0>
void run_scan_by_key(context& call, Keys keys, In in, length count, Out out, const Seed& seed,
                     Equal equal, Op op) {
  run_folds<typename Seed::type> folds(call, count);
  gpu::scan_runs(call, folds, keys, in, count, equal, op);
  gpu::run_each_index(call, count, deliver_scan_by_key<Out, Seed, Op>{folds.data(), out, seed, op});
}

/// Runs for one index more than there are items; that one reports the count.
template <class Key, class T, class Out, class Sink>
struct deliver_runs {
  Key* keys;
  run_fold<T, true>* folds;
  length count;
  Out out;
  Sink sink;

  IMPEL_DEVICE void operator()(index_t i) const {
    if (i > count.get()) return;
    const index_t run = i > 0 ? folds[i - 1].ended_runs() : 0;
    if (i == count.get()) return sink(run);
    if (i == 0 || folds[i - 1].ends_run()) detail::assign(out.keys[run], keys[i]);
    if (folds[i].ends_run()) detail::assign(out.values[run], folds[i].value);
  }
};

template <class Keys, class Values, class Out, class T, class Equal, class Op, class Sink,
          std::enable_if_t<!is_light_keyed<Keys, T>, int> = 0>
void run_reduce_by_key(context& call, keyed<Keys, Values> in, length count, Out out,
                       type_box<T> /*accumulator*/, Equal equal, Op op, Sink sink) {
  using key_t = view_value_t<Keys>;
  live_array<key_t, context> keys(call, count);
  run_folds<T> folds(call, count);
  gpu::scan_runs(call, folds, keys.load(in.keys), in.values, count, equal, op);
  gpu::run_each_index(
      call, count.bound + 1,
      deliver_runs<key_t, T, Out, Sink>{keys.data(), folds.data(), count, out, sink});
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
