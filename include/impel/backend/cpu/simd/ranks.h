// Radix keys as signed words that rise in the order of a sort, since lanes compare only those.
#pragma once

#include "lanes.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::simd {

/// The ranks from `low` to `high`, with both.
template <class Word>
struct rank_range {
  Word low;
  Word high;

  auto span() const {
    using distance = std::make_unsigned_t<Word>;
    return static_cast<distance>(static_cast<distance>(high) - static_cast<distance>(low));
  }
};

/// Every pattern of bits has a rank of its own. Keys that tie, as the two zeros and all NaNs do,
/// have neighbouring ranks. `Words` is a `word` or a register of them.
template <class Word, std::uint64_t InfinityBits>
class ranking {
 public:
  using word = Word;
  using range = rank_range<word>;
  static constexpr bool is_float = InfinityBits != 0;
  static constexpr auto highest = static_cast<word>(~std::make_unsigned_t<word>{0} >> 1U);
  static constexpr range everything{~highest, highest};

  ranking(bool descending, bool is_signed)
      : flip_((descending ? -1 : 0) ^ (is_float || is_signed ? 0 : ~highest)) {}

  template <class Words>
  IMPEL_FLATTENED Words rank(const Words& bits) const {
    if constexpr (is_float) {
      // The negative NaNs wrap round to join the positive ones.
      return simd::wrapping_sum(folded(bits), word{-nans}) ^ flip_;
    } else {
      return bits ^ flip_;
    }
  }

  template <class Words>
  IMPEL_FLATTENED Words bits(const Words& rank) const {
    if constexpr (is_float) {
      return folded(simd::wrapping_sum(rank ^ flip_, word{nans}));
    } else {
      return rank ^ flip_;
    }
  }

  template <class Key>
  word rank_of(const Key& key) const {
    word bits;
    detail::copy_bytes(bits, key);
    return rank(bits);
  }

  /// The ranks of all keys that tie with that of `rank`.
  range ties_of(word rank) const {
    if constexpr (is_float) {
      if (const range ties = flipped(zeros); meet({rank, rank}, ties)) return ties;
      if (const range ties = flipped(not_numbers); meet({rank, rank}, ties)) return ties;
    }
    return {rank, rank};
  }

  bool all_tie(range bounds) const { return ties_of(bounds.low).high == bounds.high; }

  /// Whether keys within `bounds` could tie without being identical.
  bool may_tie(range bounds) const {
    return is_float && (meet(bounds, flipped(zeros)) || meet(bounds, flipped(not_numbers)));
  }

  /// The lanes with a NaN or a negative zero, which must keep their places among their ties.
  template <class L, class Vector>
  IMPEL_FLATTENED static unsigned lanes_that_tie([[maybe_unused]] const Vector& bits) {
    if constexpr (is_float) {
      return L::equal(bits, word{~highest}) | L::below(word{infinity}, bits & word{highest});
    } else {
      return 0;
    }
  }

 private:
  static constexpr auto infinity = static_cast<word>(InfinityBits);
  static constexpr word nans = is_float ? highest - infinity : 0;
  static constexpr range zeros{-nans - 1, -nans};
  static constexpr range not_numbers{infinity - nans + 1, highest};

  template <class Words>
  IMPEL_FLATTENED static Words folded(const Words& bits) {
    return bits ^ ((bits >> (8 * int{sizeof(word)} - 1)) & word{highest});
  }

  range flipped(range r) const { return flip_ != 0 ? range{~r.high, ~r.low} : r; }
  static bool meet(range a, range b) { return a.low <= b.high && b.low <= a.high; }

  word flip_;
};

/// All integers of a size share one type, and so the code that is instantiated for it.
template <class Key>
using ranking_for = ranking<std::make_signed_t<radix_bits_t<Key>>, infinity_bits<Key>>;

template <class Key>
ranking_for<Key> rank_keys(bool descending) {
  return {descending, detail::is_signed_key<Key>()};
}

}  // namespace detail::simd
IMPEL_NAMESPACE_END
