// segmented_reduce where the mean segment is long: a block folds a segment straight from memory.
//
// So that no block has far more than its share, the last blocks each watch one item, a share
// apart. A segment that is too long for one block is split among those that watch it.
#pragma once

#include "../../../common/segments.h"
#include "../../block/aligned_view.h"
#include "../../block/merge.h"
#include "../scan.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Whether the operands of `Op` may change places, to no more effect than regrouping them has.
template <class Op, class T, operator_kind Kind = operator_kind_of<Op, T>>
inline constexpr bool commutes =
    std::is_arithmetic_v<T> &&
    (Kind == operator_kind::plus || Kind == operator_kind::multiplies ||
     (std::is_integral_v<T> && (Kind == operator_kind::minimum || Kind == operator_kind::maximum)));

template <class In, class Segments, class Out, class T, class Op>
struct long_segments_kernel {
  static constexpr int max_threads = tuning::long_segment_fold_threads;
  static constexpr int resident_blocks = sizeof(T) <= 4 ? 6 : sizeof(T) <= 8 ? 5 : 1;
  /// A lane takes a group of neighbouring items in each of a few rows. Where the order matters, the
  /// lanes fold each row by shuffles, so rows are wider.
  static constexpr int fitting = sizeof(T) <= 4 ? 4 : sizeof(T) <= 8 ? 2 : 1;
  static constexpr int width = lesser(
      8,
      detail::larger(group_width<In>, commutes<Op, T> || sizeof(T) > 16 ? fitting : 2 * fitting));
  static constexpr int rows = detail::larger(1, lesser(4, 64 / width / bytes_of<T>));
  static_assert(2 * width + max_threads / smallest_wave <= smallest_wave);

  struct shared {
    bare_optional<T> of_wave[max_threads / smallest_wave];
  };

  In in;
  Segments segments;
  Out out;
  T init;
  folding<T, Op> op;
  /// The blocks that take whole segments, of up to `longest` items.
  int takers;
  int longest;
  int share;
  float segments_per_item;
  /// Each watcher's fold; and for the first watcher of a segment, how many have finished.
  tile_states<T> parts;
  unsigned* finished;

  IMPEL_DEVICE void operator()(shared& block, tile_memory /*unused*/) const {
    const index_t count = segments.count.get();
    const int watcher = block_index() - takers;
    index_t segment = block_index();
    if (watcher >= 0) {
      segment = segment_at(index_t{watcher} * share, count);
      if (segment == count) return;
    }
    IMPEL_UNROLL_BY(1)
    for (; segment < count; segment = watcher >= 0 ? count : segment + takers) {
      index_t begin = segments.start_of(segment);
      index_t size = segments.end_of(segment) - begin;
      if ((size > longest) != (watcher >= 0)) continue;
      if (watcher >= 0) {
        const part_list all = parts_of(segment);
        const index_t each = size / all.count;
        begin += (watcher - all.first) * each;
        size = watcher + 1 < all.first + all.count ? each : size - (all.count - 1) * each;
      }
      bare_optional<T> fold = fold_items(block, begin, static_cast<int>(size));
      if (wave_index() != 0 || (watcher >= 0 && !join_parts(fold, parts_of(segment)))) continue;
      T first = init;
      if (lane_index() == 0) detail::assign(out[segment], size > 0 ? op(first, fold.value) : first);
    }
  }

  /// For a whole wave: the segment that has `item`, or else `count`. The first probes are where
  /// equal segments would put it.
  IMPEL_DEVICE IMPEL_INLINE index_t segment_at(index_t item, index_t count) const {
    const auto has_item = [&](index_t s) {
      const index_t end = segments.end_of(s);
      return segments.start_of(s) <= item && item < end;
    };
    const auto guess =
        static_cast<index_t>(static_cast<float>(item) * segments_per_item) - wave_size / 2;
    const index_t probe = guess + lane_index();
    if (const lane_mask hits = ballot(probe >= 0 && probe < count && has_item(probe)); hits != 0)
      return guess + lowest_lane(hits);
    const index_t found =
        gpu::first_where_by_wave(0, count, [&](index_t s) { return segments.end_of(s) > item; });
    return found < count && has_item(found) ? found : count;
  }

  struct part_list {
    int first;
    int count;
  };

  IMPEL_DEVICE IMPEL_INLINE part_list parts_of(index_t segment) const {
    const auto first = static_cast<int>(divide_up(segments.start_of(segment), share));
    return {first, static_cast<int>(divide_up(segments.end_of(segment), share)) - first};
  }

  /// For the whole block. Its first thread gets the fold, if there are items. Each wave takes a
  /// stretch of whole groups, and the first also the items before and after those.
  IMPEL_DEVICE IMPEL_INLINE bare_optional<T> fold_items(shared& block, index_t begin,
                                                        int size) const {
    const int head = lesser(size, static_cast<int>(-begin & (width - 1)));
    const int groups = (size - head) / width;
    // A block's size is a power of two.
    const int each = (((groups - 1) >> (gpu::significant_bits(block_size()) - 1)) + 1) * wave_size;
    const int from = wave_index() * each;
    const int busy_waves =
        count_lanes(ballot(lane_index() < max_threads / wave_size && lane_index() * each < groups));
    const int body_end = head + busy_waves;
    const int lanes = body_end + (size - head) % width;
    bare_optional<T> mine;
    if (thread_index() < head || (thread_index() >= body_end && thread_index() < lanes))
      mine.set(
          static_cast<T>(in[begin + (thread_index() < head ? 0 : size - lanes) + thread_index()]));
    bare_optional<T> fold;
    if (from < groups)
      fold = fold_groups(in + (begin + head + from * width), lesser(each, groups - from));
    sync_block();
    if (lane_index() == 0 && from < groups) block.of_wave[wave_index()].set(fold.value);
    sync_block();
    if (wave_index() == 0) {
      if (lane_index() >= head && lane_index() < body_end)
        mine.set(block.of_wave[lane_index() - head].value);
      fold_lanes(mine, lanes);
    }
    return mine;
  }

  /// For one wave, whose first lane gets the fold.
  IMPEL_DEVICE IMPEL_INLINE bare_optional<T> fold_groups(const In& items, int groups) const {
    const bool is_aligned = alignment<width>::holds(items);
    bare_optional<T> fold;
    IMPEL_UNROLL_BY(1)
    for (int done = 0; done < groups; done += rows * wave_size) {
      const int left = groups - done - lane_index();
      const In mine = items + (done + lane_index()) * width;
      bare_optional<T> held[rows][width];
      if (is_aligned) {
        load_rows(alignment<width>::assume(mine), left, held);
      } else {
        load_rows(mine, left, held);
      }
      IMPEL_UNROLL
      for (int r = 0; r < rows; ++r) {
        bare_optional<T>& row = held[r][0];
        const bool has_group = r * wave_size < left;
        IMPEL_UNROLL
        for (int k = 1; k < width; ++k) {
          if (has_group) row.set(op(row.value, held[r][k].value));
        }
        if constexpr (!commutes<Op, T>) fold_lanes(row, groups - done - r * wave_size);
        if (has_group && (commutes<Op, T> || lane_index() == 0))
          fold.set(done > 0 || r > 0 ? op(fold.value, row.value) : row.value);
      }
    }
    if constexpr (commutes<Op, T>) fold_lanes(fold, groups);
    return fold;
  }

  IMPEL_DEVICE IMPEL_INLINE static void load_rows(const In& mine, int left,
                                                  bare_optional<T> (&held)[rows][width]) {
    IMPEL_UNROLL
    for (int r = 0; r < rows; ++r) {
      if (r * wave_size >= left) continue;
      IMPEL_UNROLL
      for (int k = 0; k < width; ++k)
        held[r][k].set(static_cast<T>(mine[r * wave_size * width + k]));
    }
  }

  /// Gives the first lane the fold of the first `lanes`, in their order.
  IMPEL_DEVICE IMPEL_INLINE void fold_lanes(bare_optional<T>& mine, int lanes) const {
    const int later = lesser(lanes, int{wave_size}) - lane_index();
    IMPEL_UNROLL
    for (int distance = 1; distance < wave_size; distance *= 2) {
      bare_optional<T> next = gpu::shuffle(mine, lane_index() + distance);
      if (distance < later) mine.set(op(mine.value, next.value));
    }
  }

  /// For one wave. Returns true in the last of a segment's watchers to finish, with their fold.
  IMPEL_DEVICE IMPEL_INLINE bool join_parts(bare_optional<T>& fold, part_list all) const {
    const auto [first, count] = all;
    unsigned earlier = 0;
    if (lane_index() == 0) {
      parts.publish(block_index() - takers, parts.own_total, fold.value);
      earlier = atomicAdd(finished + first, 1U);
    }
    if (static_cast<int>(shuffle_word(earlier, 0)) != count - 1) return false;
    const int each = divide_up(count, wave_size);
    const int begin = lane_index() * each;
    IMPEL_UNROLL_BY(1)
    for (int i = begin; i < lesser(count, begin + each); ++i) {
      bare_optional<T> part;
      while (parts.read(first + i, part) == parts.unknown) pause();
      fold.set(i > begin ? op(fold.value, part.value) : part.value);
    }
    fold_lanes(fold, divide_up(count, each));
    return true;
  }
};

/// Returns false if the segments are many and short, having done nothing.
template <class In, class Segments, class Out, class T, class Op>
bool reduce_long_segments(context& call, In in, index_t n, Segments segments, Out out, T init,
                          Op op) {
  using kernel = long_segments_kernel<In, Segments, Out, T, Op>;
  constexpr index_t per_thread = kernel::width * kernel::rows;
  // A whole wave of any size.
  constexpr int least_threads = 64;
  const index_t count = segments.count.bound;
  const index_t all_threads =
      tuning::long_segment_threads_per_multiprocessor * call.multiprocessors();
  const auto share_of = [&](int threads) {
    const index_t even = divide_up(n, all_threads / threads);
    return lesser(index_t{1} << 28, larger(2 * per_thread * threads, even));
  };
  const auto part_bytes = [](index_t watchers) {
    return watchers > 1 ? tile_states<T>::bytes_for(watchers) : 0;
  };
  const auto all_bytes = [&](index_t watchers) {
    return part_bytes(watchers) + static_cast<std::size_t>(watchers) * sizeof(unsigned);
  };
  if (call.is_size_query()) {
    // A shorter range may have smaller blocks, and so more of them.
    const zeroed_scratch most(call, all_bytes(divide_up(n, share_of(least_threads)) + 1));
  }
  if (n / count < tuning::long_segment_items &&
      count > tuning::few_segments_per_multiprocessor * call.multiprocessors()) {
    return false;
  }

  // Where segments are many, smaller blocks waste less on each.
  int threads = kernel::max_threads;
  while (threads > least_threads && count * threads > all_threads &&
         2 * per_thread * threads > n / count) {
    threads /= 2;
  }
  const index_t share = share_of(threads);
  const index_t longest = larger(tuning::long_segment_rounds * per_thread * threads, 2 * share);
  const index_t watchers = n > longest ? divide_up(n, share) : 0;
  const index_t takers = lesser(count, 8 * all_threads / threads);
  const zeroed_scratch zeros(call, all_bytes(watchers));
  gpu::launch(call, {takers + watchers, threads},
              kernel{in,
                     segments,
                     out,
                     init,
                     {op},
                     static_cast<int>(takers),
                     static_cast<int>(longest),
                     static_cast<int>(share),
                     static_cast<float>(count) / static_cast<float>(larger<index_t>(1, n)),
                     {zeros.as<std::uint64_t>(), true},
                     reinterpret_cast<unsigned*>(zeros.as<char>() + part_bytes(watchers))});
  return true;
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
