// Finds a key's bucket among sorted splitters in shared memory.
#pragma once

#include "items.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Scrambles a sample's number, to place it within its stretch where no period of the input will.
IMPEL_DEVICE IMPEL_INLINE int sample_jitter(index_t sample) {
  const unsigned bits = static_cast<unsigned>(sample + 1) * 0x9e3779b1U;
  return static_cast<int>((bits ^ bits >> 15) * 0x85ebca6bU >> 16);
}

/// Whether two keys of a sorted sample tie. Also if the comparator holds both ways, as `<=` does.
template <class Key, class Less>
IMPEL_DEVICE IMPEL_INLINE bool do_tie(aligned_item<Key> first, aligned_item<Key> later,
                                      const Less& less) {
  return detail::holds(less, first.item.value, later.item.value) ==
         detail::holds(less, later.item.value, first.item.value);
}

/// Keys that tie with a splitter all go one way. If they may be many, `splits_ties` sends each by
/// whether it came before the splitter, which keeps their order and leaves buckets no less even.
/// The keys lie level by level, which spreads a level over the banks.
template <class Key, class Position>
class splitter_tree {
 public:
  /// `most` is a power of two, and more than there are ever splitters.
  static constexpr int bytes(int most) {
    return most * bytes_of<Key, Position> + 2 * tile_memory::slack_bytes;
  }

  IMPEL_DEVICE splitter_tree(tile_memory& memory, int most)
      : nodes_(memory.take<aligned_item<Key>>(most)), positions_(memory.take<Position>(most)) {}

  /// For the whole block, before a barrier. The splitters come in rising order.
  template <class KeyAt, class PositionAt>
  IMPEL_DEVICE IMPEL_INLINE void fill(int count, KeyAt key_at, PositionAt position_at) {
    count_ = count;
    leaves_ = 1 << (32 - __clz(count));
    IMPEL_UNROLL_BY(1)
    for (int i = thread_index(); i < leaves_ - 1; i += block_size()) {
      const int splitter = lesser(i, count - 1);
      nodes_[node_of(i)] = key_at(splitter);
      positions_[i] = position_at(splitter);
    }
  }

  /// The keys stay the first operand, so what a comparator loads for one is loaded once.
  template <int Batch, class Less, class PositionOf>
  IMPEL_DEVICE IMPEL_INLINE void find(aligned_item<Key> (&keys)[Batch], PositionOf position_of,
                                      const Less& less, bool splits_ties,
                                      int (&found)[Batch]) const {
    // Offsets in bytes spare each step a shift.
    constexpr int step = bytes_of<Key>;
    IMPEL_UNROLL
    for (int& offset : found) offset = step;
    IMPEL_UNROLL_BY(1)
    do {
      IMPEL_UNROLL
      for (int k = 0; k < Batch; ++k) {
        aligned_item<Key> node = *reinterpret_cast<const aligned_item<Key>*>(
            reinterpret_cast<const char*>(nodes_) + found[k]);
        const bool is_before = detail::holds(less, keys[k].item.value, node.item.value);
        found[k] = 2 * found[k] + (is_before ? 0 : step);
      }
    } while (found[0] < leaves_ * step);
    IMPEL_UNROLL
    for (int k = 0; k < Batch; ++k) {
      const int leaf = static_cast<int>(static_cast<unsigned>(found[k]) / step) - leaves_;
      found[k] = lesser(leaf, count_);
    }
    if (!splits_ties) return;
    IMPEL_UNROLL
    for (int k = 0; k < Batch; ++k)
      found[k] = cross_ties(found[k], keys[k].item.value, position_of(k), less);
  }

 private:
  IMPEL_DEVICE IMPEL_INLINE int node_of(int splitter) const {
    return (leaves_ + splitter + 1) >> __ffs(splitter + 1);
  }

  /// The search ends after the splitters that tie with the key, or if `reflexive`, before them.
  /// This gallops over those that belong on the key's other side.
  template <class Less, class Index>
  IMPEL_DEVICE IMPEL_INLINE int cross_ties(int bucket, Key& key, Index position,
                                           const Less& less) const {
    // `<=` is no strict order, but programs pass it and expect sorted keys.
    const bool reflexive = detail::holds(less, key, key);
    int crossed = 0;
    int most = reflexive ? count_ - bucket : bucket;
    IMPEL_UNROLL_BY(1)
    while (crossed < most) {
      const int probe = lesser(2 * crossed, (crossed + most) >> 1);
      const int splitter = reflexive ? bucket + probe : bucket - 1 - probe;
      aligned_item<Key> node = nodes_[node_of(splitter)];
      if (positions_[splitter] > position &&
          detail::holds(less, node.item.value, key) == reflexive) {
        crossed = probe + 1;
      } else {
        most = probe;
      }
    }
    return reflexive ? bucket + crossed : bucket - crossed;
  }

  aligned_item<Key>* nodes_;
  Position* positions_;
  int count_ = 0;
  int leaves_ = 1;
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
