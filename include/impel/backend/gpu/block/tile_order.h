// The stable order of a tile's keys under a comparator.
//
// About every fourth key splits the tile into buckets, within which all pairs are compared. Those
// splitters are first put in order the same way, by every eighth of them. The result is a
// permutation whatever the comparator answers.
#pragma once

#include "seams.h"
#include "splitter_tree.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// In tag_sort.h, for comparators that name a `field_type`.
template <class Key, class Less>
class tag_sorter;

template <class Less>
using field_type_of = typename Less::field_type;

template <class Key>
class tile_order {
  using tree_t = splitter_tree<Key, origin_t>;
  /// The splitters' own splitters are one in 2^stride_bits of them.
  static constexpr int stride_bits = 3;
  /// Ties are split if they span splitters this far apart.
  static constexpr int tie_reach = 2;
  /// The counts that one load brings.
  static constexpr int quad = 4;

 public:
  /// `most_buckets` is a power of two.
  static constexpr int bytes(int capacity, int most_buckets) {
    return capacity * bytes_of<origin_t, origin_t, unsigned> +
           (most_buckets + quad) * bytes_of<unsigned, origin_t> + 5 * tile_memory::slack_bytes +
           tree_t::bytes(most_buckets);
  }

  IMPEL_DEVICE tile_order(tile_memory& memory, int capacity, int most_buckets)
      : most_buckets_(most_buckets),
        tree_(memory, most_buckets),
        counts_(memory.take<unsigned>(most_buckets + quad)),
        starts_(memory.take<origin_t>(most_buckets + quad)),
        order_(memory.take<origin_t>(capacity)),
        buckets_(memory.take<origin_t>(capacity)),
        words_(memory.take<unsigned>(capacity)) {}

  /// The position of the key of some rank, after `sort`.
  IMPEL_DEVICE IMPEL_INLINE int operator()(int rank) const { return order_[rank]; }

  /// For the whole block. The keys start words.
  template <class Less>
  IMPEL_DEVICE IMPEL_INLINE void sort(const Key* tile, int size, const Less& less) {
    const auto* keys = reinterpret_cast<const aligned_item<Key>*>(tile);
    if (is_in_order(keys, size, less)) return;
    if constexpr (is_valid<field_type_of, Less>) {
      // It takes the three arrays from `order_` on as one.
      tag_sorter<Key, Less> tags(keys, size, less, order_, reinterpret_cast<unsigned*>(buckets_),
                                 counts_);
      if (tags.sort()) return;
      sync_block();
    }
    int stride = tuning::tile_order_least_stride;
    while (stride * most_buckets_ < size) ++stride;
    const int samples = (size - 1) / stride;
    int shift = size > tuning::tile_order_first_sample ? 0 : -stride_bits;
    while (shift >= 0 && samples >> shift > tuning::tile_order_first_sample) shift += stride_bits;
    IMPEL_UNROLL_BY(1)
    for (int splitters = 0;; shift -= stride_bits) {
      const sample taken = shift < 0 ? sample{size, 1} : sample{samples >> shift, stride << shift};
      if (splitters == 0) {
        make_one_bucket(taken);
      } else {
        distribute(keys, taken, splitters, less);
      }
      compare_pairs(keys, taken.count, less);
      place(taken.count);
      if (shift < 0) return keep_every_key(size);
      splitters = taken.count;
    }
  }

 private:
  /// One key from each of `count` stretches.
  struct sample {
    int count;
    int stride;

    IMPEL_DEVICE IMPEL_INLINE int position(int i) const {
      return stride == 1 ? i : i * stride + (sample_jitter(i) * stride >> 16);
    }
  };

  IMPEL_DEVICE IMPEL_INLINE static unsigned pack(unsigned high, unsigned low) {
    return high << 16 | low;
  }
  IMPEL_DEVICE IMPEL_INLINE static origin_t high_of(unsigned word) {
    return static_cast<origin_t>(word >> 16);
  }
  IMPEL_DEVICE IMPEL_INLINE static origin_t low_of(unsigned word) {
    return static_cast<origin_t>(word);
  }

  template <class Visit>
  IMPEL_DEVICE IMPEL_INLINE static void for_each(int count, Visit visit) {
    IMPEL_UNROLL_BY(1)
    for (int i = thread_index(); i < count; i += block_size()) visit(i);
  }

  /// Gives up at the first row of keys that is not.
  template <class Less>
  IMPEL_DEVICE IMPEL_INLINE bool is_in_order(const aligned_item<Key>* keys, int size,
                                             const Less& less) {
    IMPEL_UNROLL_BY(1)
    for (int row = 0; row < size; row += block_size()) {
      const int i = row + thread_index();
      bool falls = false;
      if (i < size) order_[i] = static_cast<origin_t>(i);
      if (i + 1 < size) {
        aligned_item<Key> pair[2] = {keys[i], keys[i + 1]};
        falls = detail::holds(less, pair[1].item.value, pair[0].item.value);
      }
      if (sync_block_any(falls)) return false;
    }
    return true;
  }

  IMPEL_DEVICE IMPEL_INLINE void make_one_bucket(sample taken) {
    for_each(taken.count, [&](int i) {
      order_[i] = static_cast<origin_t>(taken.position(i));
      buckets_[i] = 0;
      words_[i] = 0;
    });
    if (thread_index() < 2)
      starts_[thread_index()] = static_cast<origin_t>(thread_index() * taken.count);
    sync_block();
  }

  /// Replaces the splitters in `order_` by the sample, bucket by bucket, and clears `words_`.
  template <class Less>
  IMPEL_DEVICE IMPEL_INLINE void distribute(const aligned_item<Key>* keys, sample taken,
                                            int splitters, const Less& less) {
    tree_.fill(
        splitters, [&](int i) { return keys[order_[i]]; }, [&](int i) { return order_[i]; });
    bool has_ties = false;
    for_each(splitters + 1, [&](int i) {
      counts_[i] = 0;
      if (i + tie_reach < splitters)
        has_ties |= gpu::do_tie(keys[order_[i]], keys[order_[i + tie_reach]], less);
    });
    has_ties = sync_block_any(has_ties);
    for_each(taken.count, [&](int i) {
      const int position = taken.position(i);
      aligned_item<Key> key[1] = {keys[position]};
      int bucket[1];
      tree_.find(
          key, [&](int /*k*/) { return position; }, less, has_ties, bucket);
      words_[i] = pack(static_cast<unsigned>(bucket[0]), atomicAdd(counts_ + bucket[0], 1U));
    });
    sync_block();
    find_starts(splitters + 1);
    for_each(taken.count, [&](int i) {
      const unsigned word = words_[i];
      const int k = starts_[high_of(word)] + low_of(word);
      order_[k] = static_cast<origin_t>(taken.position(i));
      buckets_[k] = high_of(word);
      words_[i] = 0;
    });
    sync_block();
  }

  /// Each wave sums the earlier waves' counts again, which is quicker than a barrier.
  IMPEL_DEVICE IMPEL_INLINE void find_starts(int buckets) {
    const auto* quads = reinterpret_cast<const vector_word*>(counts_);
    const auto sum = [](vector_word four) {
      return four.parts[0] + four.parts[1] + four.parts[2] + four.parts[3];
    };
    IMPEL_UNROLL_BY(1)
    for (int row = wave_index() * wave_size; row * quad <= buckets; row += block_size()) {
      const int mine = row + lane_index();
      const bool is_used = mine * quad <= buckets;
      const vector_word own = is_used ? quads[mine] : vector_word{};
      unsigned earlier = 0;
      IMPEL_UNROLL_BY(1)
      for (int i = lane_index(); i < row; i += wave_size) earlier += sum(quads[i]);
      const unsigned sums = gpu::sum_up_to_lane(pack(sum(own), earlier));
      unsigned start = low_of(gpu::shuffle(sums, wave_size - 1)) + high_of(sums) - sum(own);
      IMPEL_UNROLL
      for (int k = 0; k < quad; ++k) {
        if (is_used) starts_[mine * quad + k] = low_of(start);
        start += own.parts[k];
      }
    }
    sync_block();
  }

  /// Makes each word its key's position above its rank. A key meets the half of its bucket that
  /// follows it, around a circle, and the greater of the two gains a place. Idle threads share in.
  template <class Less>
  IMPEL_DEVICE IMPEL_INLINE void compare_pairs(const aligned_item<Key>* keys, int count,
                                               const Less& less) {
    const int share_bits = larger(0, __clz(count - 1) - __clz(block_size()) - 1);
    const int sharers = 1 << share_bits;
    for_each(count << share_bits, [&](int i) {
      const int k = i >> share_bits;
      const int share = i & (sharers - 1);
      const origin_t position = order_[k];
      const aligned_item<Key> key = keys[position];
      const int start = starts_[buckets_[k]];
      const int end = starts_[buckets_[k] + 1];
      // Opposite keys would meet twice.
      int left = ((end - start - (2 * k < start + end ? 0 : 1)) >> 1) - share;
      unsigned word = share == 0 ? pack(position, static_cast<unsigned>(start)) : 0;
      IMPEL_UNROLL_BY(1)
      for (int j = k + 1 + share; left > 0; left -= sharers, j += sharers) {
        if (j >= end) j -= end - start;
        const aligned_item<Key> other = keys[order_[j]];
        const bool came_first = order_[j] < position;
        aligned_item<Key> first = came_first ? other : key;
        aligned_item<Key> second = came_first ? key : other;
        const unsigned is_greater =
            detail::holds(less, second.item.value, first.item.value) == came_first ? 1 : 0;
        atomicAdd(words_ + j, is_greater);
        word += 1 - is_greater;
      }
      atomicAdd(words_ + k, word);
    });
    sync_block();
  }

  IMPEL_DEVICE IMPEL_INLINE void place(int count) {
    for_each(count, [&](int k) { order_[low_of(words_[k])] = high_of(words_[k]); });
    sync_block();
  }

  /// A comparator that is no order may have given two keys one rank. All then stay in their
  /// buckets, unsorted.
  IMPEL_DEVICE IMPEL_INLINE void keep_every_key(int size) {
    bool is_lost = false;
    for_each(size, [&](int k) { is_lost |= order_[low_of(words_[k])] != high_of(words_[k]); });
    if (!sync_block_any(is_lost)) return;
    for_each(size, [&](int k) { order_[k] = high_of(words_[k]); });
    sync_block();
  }

  int most_buckets_;
  tree_t tree_;
  unsigned* counts_;
  origin_t* starts_;
  origin_t* order_;
  origin_t* buckets_;
  unsigned* words_;
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
