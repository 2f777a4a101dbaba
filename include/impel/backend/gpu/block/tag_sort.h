// The stable order of a tile whose comparator also gives each key's bits, as fields that decide one
// after another.
//
// A key's tag is its leading bits, counting each field from its least value in the tile and only as
// wide as it varies there. A network sorts words of a tag above a position: words of 32 bits or, if
// too many of those would tie, of 64. Only keys whose tags tie are compared.
#pragma once

#include "../../common/search_steps.h"
#include "bin_sort.h"
#include "bitonic.h"
#include "tile_order.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

template <class Key, class Less>
class tag_sorter {
  using field = typename Less::field_type;
  static constexpr int per_thread = bitonic_sorter<unsigned>::per_thread;
  static constexpr origin_t unset = 0xffff;
  static_assert(per_thread >= tuning::bucket_sort_items_per_thread);

  struct extent {
    field lowest;
    field highest;
  };

  /// A thread's tags, filled from their highest bits.
  struct tag_set {
    std::uint64_t of[per_thread];
    /// The width of the fields that they were made of, which may be more than they hold.
    int bits;

    template <class Word>
    IMPEL_DEVICE IMPEL_INLINE Word leading(int k) const {
      return static_cast<Word>(of[k] >> (64 - 8 * sizeof(Word)));
    }
  };

 public:
  /// `order` starts 8 bytes for each key and 56 more, which hold `words` from `size` origins on.
  /// There are 64 `counters`.
  IMPEL_DEVICE tag_sorter(const aligned_item<Key>* keys, int size, const Less& less,
                          origin_t* order, unsigned* words, unsigned* counters)
      : keys_(keys),
        size_(size),
        less_(less),
        order_(order),
        words_(words),
        counters_(counters),
        origin_bits_(significant_bits(size - 1)) {}

  /// For the whole block. Returns false, with the order unspecified, if too many tags tie.
  IMPEL_DEVICE IMPEL_INLINE bool sort() const {
    IMPEL_UNROLL_BY(1)
    for (bool is_long = false;; is_long = true) {
      // They are made again rather than kept, which would take too many registers.
      const tag_set tags = make_tags();
      is_long = is_long || is_crowded<unsigned>(tags);
      if (!is_long) {
        sort_words<unsigned>(tags);
      } else if (!is_crowded<std::uint64_t>(tags)) {
        sort_words<std::uint64_t>(tags);
      } else {
        return false;
      }
      const bool is_exact = tags.bits + origin_bits_ <= (is_long ? 64 : 32);
      IMPEL_UNROLL_BY(2)
      for (int k = thread_index(); k < size_; k += block_size())
        order_[k] = is_exact ? origin_of(words_[k]) : unset;
      sync_block();
      if (is_exact || settle_ties()) return true;
      if (is_long) return false;
    }
  }

 private:
  IMPEL_DEVICE IMPEL_INLINE static int position_of(int k) {
    return (wave_index() * per_thread + k) * wave_size + lane_index();
  }

  IMPEL_DEVICE IMPEL_INLINE bool holds_keys(int wave) const {
    return wave * per_thread * wave_size < size_;
  }

  IMPEL_DEVICE IMPEL_INLINE origin_t origin_of(unsigned word) const {
    return static_cast<origin_t>(word & ((1U << origin_bits_) - 1));
  }

  template <class Word>
  IMPEL_DEVICE IMPEL_INLINE bool ties(Word a, Word b) const {
    return (a ^ b) >> origin_bits_ == 0;
  }

  IMPEL_DEVICE IMPEL_INLINE bool is_inverted(int earlier, int later) const {
    const aligned_item<Key> pair[2] = {keys_[earlier], keys_[later]};
    return detail::holds(less_, pair[1].item.value, pair[0].item.value);
  }

  IMPEL_DEVICE IMPEL_INLINE tag_set make_tags() const {
    tag_set tags{};
    const auto widen = [](const extent& a, const extent& b) {
      return extent{lesser(a.lowest, b.lowest), larger(a.highest, b.highest)};
    };
    auto* const extents = reinterpret_cast<extent*>(counters_);
    IMPEL_UNROLL_BY(1)
    for (int which = 0; which < Less::fields && tags.bits + origin_bits_ <= 64; ++which) {
      field values[per_thread] = {};
      extent range{static_cast<field>(~field{0}), 0};
      if (holds_keys(wave_index())) {
        IMPEL_UNROLL
        for (int k = 0; k < per_thread; ++k) {
          const aligned_item<Key> key = keys_[lesser(position_of(k), size_ - 1)];
          values[k] = less_.field(key.item.value, which);
          range = widen(range, {values[k], values[k]});
        }
        range = gpu::fold_wave(range, widen);
        if (lane_index() == 0) extents[wave_index()] = range;
      }
      sync_block();
      IMPEL_UNROLL_BY(1)
      for (int wave = 0; holds_keys(wave); ++wave) range = widen(range, extents[wave]);
      sync_block();
      const int width = gpu::width_of(range.highest - range.lowest);
      if (width > 0 && holds_keys(wave_index())) {
        IMPEL_UNROLL
        for (int k = 0; k < per_thread; ++k)
          tags.of[k] |= std::uint64_t{values[k] - range.lowest} << (64 - width) >> tags.bits;
      }
      tags.bits += width;
    }
    return tags;
  }

  /// Leaves the sorted words in `words_`, long ones with a hash of their tags.
  template <class Word>
  IMPEL_DEVICE IMPEL_INLINE void sort_words(const tag_set& tags) const {
    bitonic_sorter<Word> network{size_, reinterpret_cast<vector_word*>(order_), {}};
    IMPEL_UNROLL
    for (int k = 0; k < per_thread; ++k) {
      const auto tag = tags.template leading<Word>(k) >> origin_bits_;
      const auto position = static_cast<unsigned>(position_of(k));
      network.own[k] = position_of(k) < size_ ? tag << origin_bits_ | position : ~Word{0};
    }
    network.sort();
    if (network.holds_words(thread_index())) {
      vector_word quads[2];
      IMPEL_UNROLL
      for (int k = 0; k < per_thread; ++k) {
        auto word = static_cast<unsigned>(network.own[k]);
        if constexpr (sizeof(Word) > sizeof(unsigned)) {
          const auto high = static_cast<unsigned>(network.own[k] >> 32);
          word += (high * 0x9e3779b1U) >> origin_bits_ << origin_bits_;
        }
        quads[k / 4].parts[k % 4] = word;
      }
      reinterpret_cast<vector_word*>(words_)[2 * thread_index()] = quads[0];
      reinterpret_cast<vector_word*>(words_)[2 * thread_index() + 1] = quads[1];
    }
    sync_block();
  }

  /// Whether any thread has two tags that tie and keys out of order, which short runs seldom give.
  template <class Word>
  IMPEL_DEVICE IMPEL_INLINE bool is_crowded(const tag_set& tags) const {
    if (tags.bits + origin_bits_ <= 8 * bytes_of<Word>) return false;
    int tied = -1;
    IMPEL_UNROLL
    for (int k = 0; k + 1 < per_thread; ++k)
      tied = ties(tags.template leading<Word>(k), tags.template leading<Word>(k + 1)) ? k : tied;
    const bool falls = tied >= 0 && position_of(tied + 1) < size_ &&
                       is_inverted(position_of(tied), position_of(tied + 1));
    return sync_block_any(falls);
  }

  /// A short run of ties is put in order. A long one, of equal keys as a rule, must be so already.
  IMPEL_DEVICE IMPEL_INLINE bool settle_ties() const {
    constexpr int longest = tuning::tag_sort_longest_tie;
    bool has_moved = false;
    bool fails = false;
    IMPEL_UNROLL_BY(1)
    for (int k = thread_index(); k < size_; k += block_size()) {
      const unsigned word = words_[k];
      int first = end_of_run(k, -1, k);
      int last = end_of_run(k, 1, size_ - 1 - k);
      const bool is_long = last - first >= longest;
      if (is_long) {
        first = larger(first, k - 1);
        last = k;
      }
      int place = k;
      IMPEL_UNROLL_BY(1)
      for (int j = first; j <= last; ++j) {
        if (j == k) continue;
        if (is_inverted(origin_of(words_[lesser(j, k)]), origin_of(words_[larger(j, k)])))
          place += j < k ? -1 : 1;
      }
      has_moved |= place != k;
      fails |= is_long && place != k;
      order_[is_long ? k : place] = origin_of(word);
    }
    if (!sync_block_any(has_moved)) return true;
    // Hashes that tie by chance, or a projection that changes its answers, can give two keys one
    // place.
    IMPEL_UNROLL_BY(2)
    for (int k = thread_index(); k < size_; k += block_size()) fails |= order_[k] == unset;
    return !sync_block_any(fails);
  }

  /// The last word in `direction` that ties with word `k`, among the `count` that lie that way, or
  /// one far enough to show that the run is long.
  IMPEL_DEVICE IMPEL_INLINE int end_of_run(int k, int direction, int count) const {
    if (count == 0 || !ties(words_[k], words_[k + direction])) return k;
    const int reach = lesser(count, int{tuning::tag_sort_longest_tie});
    const auto is_past = [&](int step) { return !ties(words_[k], words_[k + direction * step]); };
    return k + direction * (is_past(reach) ? detail::first_where(2, reach, is_past) - 1 : reach);
  }

  const aligned_item<Key>* keys_;
  int size_;
  const Less& less_;
  origin_t* order_;
  unsigned* words_;
  unsigned* counters_;
  int origin_bits_;
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
