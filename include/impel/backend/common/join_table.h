// The table in which a join looks up the rows of its build side.
//
// Each distinct key has one entry, in one of three layouts.
#pragma once

#include "hash.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The position of a key's only row; or `several_rows` plus the number of its group; or `no_rows`.
using join_entry = std::uint32_t;
inline constexpr join_entry several_rows = 0x80000000;
inline constexpr join_entry no_rows = 0xffffffff;

enum class join_layout : char {
  /// Linear probing. The slots are in the order of their codes, so a search ends at a greater one.
  hashed,
  /// An array of entries, for close-set numbers. A code is a key's distance from the least.
  direct,
  /// Slots with the same codes and no gaps, for binary searches that follow each other closely.
  sorted
};

/// An empty slot has every bit set. Only its entry tells it from a full one, so no key is reserved.
template <class Code>
struct alignas(2 * sizeof(Code)) join_slot {
  Code code;
  join_entry entry;
};

/// The slots that a search reads at once.
template <class Code>
struct alignas(2 * sizeof(join_slot<Code>)) join_bucket {
  static constexpr int size = 2;
  join_slot<Code> members[size];
};

/// What the build learns of the keys. It lies where the primitives run.
template <class Code>
struct join_plan {
  index_t groups;
  /// The rows that need a sort, the groups that need a slot found, and the entries to clear.
  index_t unsorted;
  index_t hashed;
  index_t cleared;
  Code least;
  /// The length of a direct table, and the buckets at which a hashed one's searches start.
  std::uint32_t homes;
  join_layout layout;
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
  length rows;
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
    if (known.layout != join_layout::hashed) return word - known.least;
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

  IMPEL_HOST_DEVICE IMPEL_INLINE join_slot<code>* slot_array() const {
    return reinterpret_cast<join_slot<code>*>(buckets);
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE join_entry find(const plan& known, const key& one) const {
    const code sought = code_of(known, one);
    if (by_word && known.layout == join_layout::direct)
      return sought < known.homes ? direct_entries()[sought] : no_rows;
    if (by_word && known.layout == join_layout::sorted) {
      join_entry found[1];
      search_sorted(known, {sought}, found);
      return found[0];
    }
    const join_slot<code>* slot = slot_array() + index_t{home_of(known, sought)} * bucket::size;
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

  /// Several binary searches in step, so that their reads are on their way together.
  template <int Count>
  IMPEL_HOST_DEVICE IMPEL_INLINE void search_sorted(const plan& known, const code (&sought)[Count],
                                                    join_entry (&found)[Count]) const {
    std::uint32_t low[Count] = {};
    for (auto size = static_cast<std::uint32_t>(known.groups); size > 1; size -= size / 2) {
      for (int k = 0; k < Count; ++k)
        low[k] += slot_array()[low[k] + size / 2].code <= sought[k] ? size / 2 : 0;
    }
    for (int k = 0; k < Count; ++k) {
      const join_slot<code> slot = slot_array()[low[k]];
      found[k] = slot.code == sought[k] ? slot.entry : no_rows;
    }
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
