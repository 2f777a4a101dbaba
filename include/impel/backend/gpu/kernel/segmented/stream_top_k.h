// The least words of each long segment. Each block streams its share of the steps. Of a segment
// that spans several shares each block leaves a list, and a second launch selects among those.
#pragma once

#include "../../block/least_so_far.h"
#include "share.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Two lists of up to `wanted` for each block. The first is of the segment that the block leaves
/// open, and ends where the next block's starts. The second is of one that the block only ends.
template <class Rank>
struct partial_lists {
  Rank* ranks;
  index_t* positions;
  int wanted;

  IMPEL_DEVICE int open_end(int block) const { return (block + 1) * wanted; }
  IMPEL_DEVICE int ended_start(int block) const { return (block_count() + block) * wanted; }
};

/// One segment's lists, in the order of their positions.
template <class Rank>
struct joined_lists {
  const Rank* ranks;
  int first;
  int open_size;
  int ended_start;

  IMPEL_DEVICE int place_of(int i) const {
    return i < open_size ? first + i : ended_start + (i - open_size);
  }
  IMPEL_DEVICE Rank operator[](int i) const { return ranks[place_of(i)]; }
};

template <class Ranks, class Segments, class Deliver>
struct segment_stream {
  using rank = view_value_t<Ranks>;
  using selector = least_so_far<rank>;
  static constexpr int max_threads = selector::threads;
  static constexpr int resident_blocks = 2;
  /// So a share that lies within one segment has a full list.
  static constexpr index_t least_steps = 2 * selector::capacity;

  struct shared {
    selector best;
    segment_share share;
    /// The long ones among the segments that the threads have just looked at.
    int long_count;
    int long_segments[max_threads];
  };

  Ranks ranks;
  Segments segments;
  index_t longest_short;
  Deliver deliver;
  partial_lists<rank> lists;
  const unsigned* has_long;
};

template <class Ranks, class Segments, class Deliver>
struct stream_top_k_kernel : segment_stream<Ranks, Segments, Deliver> {
  using stream = segment_stream<Ranks, Segments, Deliver>;

  IMPEL_DEVICE void operator()(typename stream::shared& block, tile_memory /*unused*/) const {
    if (*this->has_long == 0) return;
    block.share.find(this->segments, block_index(), stream::least_steps);
    const index_t end = lesser(block.share.ends[1].segment + 1, this->segments.count.get());
    IMPEL_UNROLL_BY(1)
    for (index_t first = block.share.ends[0].segment; first < end; first += stream::max_threads) {
      if (thread_index() == 0) block.long_count = 0;
      sync_block();
      const index_t mine = first + thread_index();
      if (mine<end&& this->segments.size_of(mine)> this->longest_short)
        block.long_segments[atomicAdd(&block.long_count, 1)] = thread_index();
      sync_block();
      IMPEL_UNROLL_BY(1)
      for (int i = 0; i < block.long_count; ++i) take(block, first + block.long_segments[i]);
      sync_block();
    }
  }

  IMPEL_DEVICE IMPEL_INLINE void take(typename stream::shared& block, index_t segment) const {
    const auto& lists = this->lists;
    const index_t start = this->segments.start_of(segment);
    const index_t from = detail::larger(start, block.share.ends[0].item);
    const index_t to = detail::lesser(this->segments.end_of(segment), block.share.ends[1].item);
    const int kept =
        block.best.select(this->ranks + from, static_cast<int>(to - from), lists.wanted);
    const bool is_open = segment == block.share.ends[1].segment;
    const int list =
        is_open ? lists.open_end(block_index()) - kept : lists.ended_start(block_index());
    IMPEL_UNROLL_BY(1)
    for (int i = thread_index(); i < kept; i += stream::max_threads) {
      const index_t position = from + block.best.index_at(i);
      if (is_open || from > start) {
        lists.ranks[list + i] = block.best.rank_at(i);
        lists.positions[list + i] = position;
      } else {
        this->deliver(segment, i, position);
      }
    }
  }
};

/// The block in which a segment ends selects among its lists.
template <class Ranks, class Segments, class Deliver>
struct merge_top_k_kernel : segment_stream<Ranks, Segments, Deliver> {
  using stream = segment_stream<Ranks, Segments, Deliver>;

  IMPEL_DEVICE void operator()(typename stream::shared& block, tile_memory /*unused*/) const {
    if (*this->has_long == 0) return;
    const auto& all = this->segments;
    const auto& lists = this->lists;
    block.share.find(all, block_index(), stream::least_steps);
    const segment_cut from = block.share.ends[0];
    if (from.segment == block.share.ends[1].segment) return;
    const index_t start = all.start_of(from.segment);
    if (start == from.item || all.size_of(from.segment) <= this->longest_short) return;

    const auto listed = [&](index_t items) {
      return static_cast<int>(lesser<index_t>(items, lists.wanted));
    };
    const index_t each = segment_share::steps_each(all, stream::least_steps);
    const index_t step = start - all.start_of(0) + from.segment;
    const int first = lists.open_end(static_cast<int>(step / each)) - listed(each - step % each);
    const joined_lists<typename stream::rank> joined{lists.ranks, first,
                                                     lists.open_end(block_index() - 1) - first,
                                                     lists.ended_start(block_index())};
    const int size = joined.open_size + listed(all.end_of(from.segment) - from.item);
    const int kept = block.best.select(joined, size, lists.wanted);
    IMPEL_UNROLL_BY(1)
    for (int i = thread_index(); i < kept; i += stream::max_threads)
      this->deliver(from.segment, i, lists.positions[joined.place_of(block.best.index_at(i))]);
  }
};

/// Takes its scratch when made, so that the short segments can be written before it is launched.
template <class Ranks, class Segments, class Deliver>
class segment_streams {
  using stream = segment_stream<Ranks, Segments, Deliver>;

 public:
  segment_streams(context& call, Ranks ranks, length n, Segments segments, index_t longest_short,
                  index_t k, Deliver deliver)
      : call_(call),
        blocks_(blocks_for(call, n.bound + segments.count.bound)),
        ranks_(call, 2 * blocks_ * k),
        positions_(call, 2 * blocks_ * k),
        flag_(call, sizeof(unsigned)),
        stream_{ranks,
                segments,
                longest_short,
                deliver,
                {ranks_.data(), positions_.data(), static_cast<int>(k)},
                has_long()} {}

  /// The launch does nothing unless this is set.
  unsigned* has_long() const { return flag_.as<unsigned>(); }

  void launch() const {
    const grid shape{blocks_, stream::max_threads};
    gpu::launch(call_, shape, stream_top_k_kernel<Ranks, Segments, Deliver>{stream_});
    if (blocks_ > 1)
      gpu::launch(call_, shape, merge_top_k_kernel<Ranks, Segments, Deliver>{stream_});
  }

 private:
  /// Places within a share have 32 bits.
  static index_t blocks_for(context& call, index_t steps) {
    const index_t resident = index_t{stream::resident_blocks} * call.multiprocessors();
    return larger(lesser(resident, divide_up(steps, stream::least_steps)), (steps >> 29) + 1);
  }

  context& call_;
  index_t blocks_;
  scratch<typename stream::rank, context> ranks_;
  scratch<index_t, context> positions_;
  zeroed_scratch flag_;
  stream stream_;
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
