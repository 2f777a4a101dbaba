// The table in which a join looks up the rows of its build side.
//
// Each distinct key has one entry. Close-set numbers index an array of entries. Other keys have a
// hash table with linear probing, whose slots are in the order of their codes, so that a search
// ends at the first greater code.
#pragma once

#include "hash.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The position of a key's only row; or `several_rows` plus the number of its group; or `no_rows`.
using join_entry = std::uint32_t;
inline constexpr join_entry several_rows = 0x80000000;
inline constexpr join_entry no_rows = 0xffffffff;

/// A longer build side is joined a batch at a time.
inline constexpr index_t most_table_rows = index_t{1} << 30;

/// An empty slot has every bit set. Only its entry tells it from a full one, so no key is reserved.
template <class Code>
struct alignas(2 * sizeof(Code)) join_slot {
  Code code;
  join_entry entry;
};

inline constexpr int join_bucket_bytes = 32;

/// The slots that a search reads at once.
template <class Code>
struct alignas(join_bucket_bytes) join_bucket {
  static constexpr int size = join_bucket_bytes / sizeof(join_slot<Code>);
  join_slot<Code> slots[size];
};

/// What the build learns of the keys. It lies where the primitives run.
template <class Code>
struct join_plan {
  index_t groups;
  /// The table's length, counted in entries.
  index_t words;
  Code least;
  /// Whether a key's code is its distance from `least`, and its place in an array of entries.
  bool is_direct;
  /// The length of that array, or else the buckets at which searches start.
  std::uint32_t homes;
};

/// A bijection, as mix_bits of 64 bits is.
IMPEL_HOST_DEVICE IMPEL_INLINE constexpr std::uint32_t mix_half(std::uint32_t bits) {
  bits = (bits ^ (bits >> 16)) * 0x85ebca6bU;
  return (bits ^ (bits >> 13)) * 0xc2b2ae35U;
}

/// Where `Rule::by_word`, a key's code stands for it. Other keys share codes, and are compared.
template <class Rule>
using join_code_t =
    std::conditional_t<Rule::by_word, key_word_t<typename Rule::key>, std::uint32_t>;

/// `Keys` is the build side, which `positions` lead into.
template <class Keys, class Rule>
struct join_table {
  using key = typename Rule::key;
  using code = join_code_t<Rule>;
  using plan = join_plan<code>;
  using bucket = join_bucket<code>;
  static constexpr bool by_word = Rule::by_word;

  Keys keys;
  Rule rule;
  std::uint64_t seed;
  plan* shape;
  bucket* buckets;
  /// The rows of group `g` are at `positions[starts[g]]` and on, up to the next group's, and rise.
  std::uint32_t* starts;
  std::uint32_t* positions;

  IMPEL_HOST_DEVICE IMPEL_INLINE static code word_of(const key& one) {
    return detail::key_word(one);
  }

  IMPEL_HOST_DEVICE IMPEL_INLINE code code_of_word(const plan& known, code word) const {
    if (known.is_direct) return word - known.least;
    if constexpr (sizeof(code) == 4) {
      return detail::mix_half(word ^ static_cast<code>(seed));
    } else {
      return detail::mix_bits(word ^ seed);
    }
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE code code_of([[maybe_unused]] const plan& known,
                                              const key& one) const {
    if constexpr (by_word) {
      return code_of_word(known, word_of(one));
    } else if constexpr (key_bytes<key> != 0 && has_plain_equality) {
      return static_cast<code>(detail::seeded_hash(one, seed));
    } else {
      return static_cast<code>(detail::mix_bits(rule.hash(one) ^ seed));
    }
  }

  /// The bucket at which the search for a code starts.
  IMPEL_HOST_DEVICE IMPEL_INLINE static std::uint32_t home_of(const plan& known, code sought) {
    const auto top = static_cast<std::uint32_t>(sought >> (8 * sizeof(code) - 32));
    return static_cast<std::uint32_t>(std::uint64_t{top} * known.homes >> 32);
  }

  IMPEL_HOST_DEVICE IMPEL_INLINE join_entry* direct_entries() const {
    return reinterpret_cast<join_entry*>(buckets);
  }

  IMPEL_HOST_DEVICE IMPEL_INLINE join_slot<code>* slots() const {
    return reinterpret_cast<join_slot<code>*>(buckets);
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE join_entry find(const plan& known, const key& one) const {
    const code sought = code_of(known, one);
    if (by_word && known.is_direct)
      return sought < known.homes ? direct_entries()[sought] : no_rows;
    const join_slot<code>* slot = slots() + index_t{home_of(known, sought)} * bucket::size;
    while (slot->code < sought) ++slot;
    for (; slot->code == sought && slot->entry != no_rows; ++slot) {
      if constexpr (by_word) {
        return slot->entry;
      } else {
        if (rule.equal(keys[position_in(slot->entry, 0)], one)) return slot->entry;
        // All such keys may share a hash, and each has a slot.
        if (!rule.equal(one, one)) break;
      }
    }
    return no_rows;
  }

  IMPEL_HOST_DEVICE IMPEL_INLINE std::uint32_t rows_in(join_entry entry) const {
    if (entry < several_rows) return 1;
    return entry == no_rows ? 0 : starts[entry - several_rows + 1] - starts[entry - several_rows];
  }

  IMPEL_HOST_DEVICE IMPEL_INLINE index_t position_in(join_entry entry, index_t rank) const {
    return entry < several_rows ? entry : positions[starts[entry - several_rows] + rank];
  }

 private:
  using equality = decltype(Rule::equality);
  static constexpr bool has_plain_equality =
      std::is_same_v<unsided_t<equality>, key_equal<key>> ||
      operator_kind_of<equality, key> == operator_kind::equal_to;
};

}  // namespace detail
IMPEL_NAMESPACE_END
