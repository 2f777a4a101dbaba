// A stable quicksort in vector registers, for keys and values of 4 or 8 bytes.
//
// A pass leaves the lesser rows at home, and moves the others to the start of the spare rows. Those
// are sorted first, so every part finds the spare rows free, and their start in cache. Bare
// keys whose order among ties cannot be seen are parted in place, which touches less memory.
#pragma once

#include "../simd/network.h"
#include "../simd/partition.h"
#include "merge_sort.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

template <class Rows>
inline constexpr bool suits_quicksort = Rows::plain&& simd::fits_lane<typename Rows::key_type> &&
                                        (!Rows::has_values ||
                                         simd::fits_lane<typename Rows::value_type>);

inline constexpr index_t longest_tagged_leaf = index_t{1} << simd::position_bits;

/// Spare rows on the stack, for a short sort or a selection.
template <class Rows>
class leaf_spare {
 public:
  Rows get() {
    Rows spare{reinterpret_cast<typename Rows::key_type*>(memory_), {}};
    if constexpr (Rows::has_values)
      spare.values = reinterpret_cast<decltype(spare.values)>(spare.keys + longest_tagged_leaf);
    return spare;
  }

 private:
  alignas(tuning::line_bytes) unsigned char memory_[longest_tagged_leaf * Rows::row_bytes];
};

/// Where the kth of `count` samples lies among `n` keys. Its steps are uneven, so that periodic
/// keys do not fall in with them.
inline index_t sample_place(index_t k, index_t count, index_t n) {
  const index_t stride = n / count;
  return stride == 0 ? k * n / count : k * stride + (stride * (k * k * 40503 % 256) >> 8);
}

template <class Rows>
class quicksorter {
  using Key = typename Rows::key_type;
  using ranking = simd::ranking_for<Key>;
  using word = typename ranking::word;
  using range = typename ranking::range;

 public:
  /// `spare` has room for all the rows of a sort. After `credit` levels of pivots it halves the
  /// range of the keys instead, so that no input takes quadratic time.
  quicksorter(ranking code, Rows spare, int credit = 48)
      : code_(code), spare_(spare), credit_(credit) {}

  void sort(Rows data, index_t n, range bounds = ranking::everything) const {
    part all{n, bounds, credit_, false, true};
    if (!Rows::has_values && n >= tuning::partition_in_place_from && shows_ties(all))
      all.may_tie = !simd::survey(data.keys, n, code_, all.bounds);
    sort(data, data, all);
  }

  /// Puts at `place` the key that a sort would, with none before it that belongs after. A
  /// leaf_spare is enough.
  void select(Key* keys, index_t n, index_t place) const {
    IMPEL_NOTE_PATH("quickselect");
    part rest{n, ranking::everything, credit_, false, true};
    while (rest.size > longest_tagged_leaf) {
      if (is_settled(keys, rest)) return;
      const word bound = rest.credit > 0 ? sampled_bound(keys, rest, place) : bound_at(rest, 2);
      const index_t front = simd::partition_in_place(keys, rest.size, code_, bound);
      const index_t passed = place < front ? 0 : front;
      rest = place < front ? rest.before(bound, front) : rest.after(bound, front);
      keys += passed;
      place -= passed;
    }
    sort({keys, {}}, {keys, {}}, rest);
  }

 private:
  struct part {
    index_t size;
    /// They never come between keys that tie.
    range bounds;
    int credit;
    /// Whether the keys seem evenly spread between the bounds, which then give the pivot.
    bool is_even;
    /// False if it is known that only identical keys tie.
    bool may_tie;

    part before(word bound, index_t front) const {
      return {
          front, {bounds.low, simd::wrapping_sum(bound, word{-1})}, credit - 1, is_even, may_tie};
    }
    part after(word bound, index_t front) const {
      return {size - front, {bound, bounds.high}, credit - 1, is_even, may_tie};
    }
  };

  /// A network of 64-bit keys is no quicker than one of tags, and would be a second to compile.
  static constexpr bool sorts_tags = Rows::has_values || sizeof(Key) == 8;
  /// A part of more leaves than this is worth a larger sample.
  static constexpr index_t few_leaves = 64;

  void sort(Rows from, Rows home, part rest) const {
    for (; !is_settled(from.keys, rest); from = home) {
      const index_t n = rest.size;
      if (n <= leaf_ && sorted_as_leaf(from, home, rest)) return;
      // Nearly whole leaves on each side keep the network's registers full.
      const word bound = rest.credit <= 0 ? bound_at(rest, 2)
                         : rest.is_even && n <= few_leaves * leaf_
                             ? bound_at(rest, larger<index_t>(n / (leaf_ - leaf_ / 10) + 1, 2))
                             : sampled_bound(from.keys, rest, n / 2);
      const bool stays = !Rows::has_values && n >= tuning::partition_in_place_from && has_lanes() &&
                         !shows_ties(rest) && from.keys == home.keys;
      index_t front = 0;
      if (!stays) {
        front = simd::partition(from, n, home, spare_, code_, bound);
      } else if constexpr (!Rows::has_values) {
        front = simd::partition_in_place(home.keys, n, code_, bound);
      }
      if (front < n / 4 || front > n - n / 4) rest.is_even = false;
      sort(stays ? home + front : spare_, home + front, rest.after(bound, front));
      rest = rest.before(bound, front);
    }
    if (from.keys != home.keys) home.take_all(from, rest.size);
  }

  bool has_lanes() const { return leaf_ > tuning::longest_insertion; }
  bool shows_ties(const part& rest) const { return rest.may_tie && code_.may_tie(rest.bounds); }

  bool is_settled(const Key* keys, const part& rest) const {
    return rest.size < 2 || code_.all_tie(rest.bounds) || simd::ranks_rise(keys, rest.size, code_);
  }

  /// The bound just before the keys that tie with `rank`, or just after them, but within the part.
  word bound_beside(const part& rest, word rank, bool after) const {
    const range ties = code_.ties_of(rank);
    return (after || ties.low == rest.bounds.low) && ties.high != rest.bounds.high ? ties.high + 1
                                                                                   : ties.low;
  }

  /// Cuts the part's range into equal shares, and gives the bound after half of them.
  word bound_at(const part& rest, index_t shares) const {
    const std::uint64_t span = rest.bounds.span();
    const auto whole = static_cast<std::uint64_t>(shares);
    const auto distance = static_cast<word>(span / whole * (whole / 2) + span % whole / 2);
    return bound_beside(rest, simd::wrapping_sum(rest.bounds.low, distance), true);
  }

  /// From a sample, a bound that likely lies between `place` and the middle, and near the former.
  [[gnu::noinline]] word sampled_bound(const Key* keys, part& rest, index_t place) const {
    constexpr index_t most = 128;
    const index_t n = rest.size;
    const index_t size = n > 16 * few_leaves * leaf_ ? most : n > few_leaves * leaf_ ? 64 : 16;
    Key sample[most];
    Key sorted[most];
    for (index_t k = 0; k < size; ++k) sample[k] = keys[serial::sample_place(k, size, n)];
    if (!has_lanes()) {
      insert_each(rows<Key, no_view>{sample, {}}, {sorted, {}}, size);
    } else if constexpr (sorts_tags) {
      std::uint32_t tags[most];
      range bounds = rest.bounds;
      if (!rest.is_even) simd::survey(+sample, size, code_, bounds);
      sort_tags(sample, size, bounds, tags);
      for (index_t k = 0; k < size; ++k) sorted[k] = sample[tags[k] % longest_tagged_leaf];
    } else {
      simd::sort_by_network(sample, size, sorted, code_);
    }
    const index_t from_end = lesser(lesser(place, n - place) * (size + size / 3) / n + 2, size / 2);
    const index_t pick = place <= n / 2 ? from_end : size - from_end;
    const word pivot = code_.rank_of(sorted[pick]);
    const auto others_among = [&](index_t first, index_t last) {
      index_t others = 0;
      for (index_t k = first; k < last; ++k)
        others += __builtin_memcmp(sorted + k, sorted + pick, sizeof(Key)) != 0 ? 1 : 0;
      return others;
    };
    const index_t below = others_among(0, pick);
    const index_t above = others_among(pick, size);
    const auto quarter = rest.bounds.span() / 4;
    const auto distance = range{rest.bounds.low, pivot}.span();
    rest.is_even = below + above >= size - 2 && quarter < distance && distance < 3 * quarter;
    // The pivot's copies join the smaller side.
    return bound_beside(rest, pivot, below < above);
  }

  template <class Few>
  void insert_each(Few from, Few to, index_t n) const {
    auto less = [&](const Key& a, const Key& b) {
      return code_.ties_of(code_.rank_of(a)).high < code_.rank_of(b);
    };
    if (from.keys != to.keys) to.take_all(from, n);
    serial::insertion_sort(to, n, less);
  }

  /// Returns how many low bits of the keys the tags leave out.
  int sort_tags(const Key* keys, index_t n, range bounds, std::uint32_t* tags) const {
    const int shift = larger(detail::bit_width(bounds.span()) + simd::position_bits - 32, 0);
    simd::tag_keys(keys, n, code_, bounds.low, shift, tags);
    simd::sort_by_network(tags, n, tags, simd::rank_keys<std::uint32_t>(false));
    return shift;
  }

  /// Fails if the keys need a stable sort, which further passes give them.
  bool sorted_as_leaf(Rows from, Rows home, part& rest) const {
    if (rest.size <= 4 || !has_lanes()) {
      insert_each(from, home, rest.size);
      return true;
    }
    if ((shows_ties(rest) || (sorts_tags && !rest.is_even)) &&
        !simd::survey(from.keys, rest.size, code_, rest.bounds))
      return false;
    if constexpr (sorts_tags) {
      sort_by_tags(from, home, rest);
    } else {
      simd::sort_by_network(from.keys, rest.size, home.keys, code_);
    }
    return true;
  }

  /// A network sorts the keys' top bits with their positions, and the rows follow.
  [[gnu::noinline]] void sort_by_tags(Rows from, Rows home, const part& rest) const {
    const index_t n = rest.size;
    alignas(64) std::uint32_t tags[longest_tagged_leaf];
    if (from.keys == home.keys) (from = spare_).take_all(home, n);
    const int shift = sort_tags(from.keys, n, rest.bounds, tags);
    IMPEL_HOST_UNROLL
    for (index_t i = 0; i < n; ++i) home.take(i, from, tags[i] % longest_tagged_leaf);
    if (shift == 0 || simd::ranks_rise(home.keys, n, code_)) return;
    for (index_t start = 0, end = 1; start < n; start = end++) {
      while (end < n && (tags[end] ^ tags[start]) < longest_tagged_leaf) ++end;
      if (end - start > 1) sort(home + start, end - start);
    }
  }

  ranking code_;
  Rows spare_;
  int credit_;
  index_t leaf_ = detail::larger(simd::network_length(), tuning::longest_insertion);
};

}  // namespace detail::serial
IMPEL_NAMESPACE_END
