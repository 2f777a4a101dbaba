// Folds the rows of frequent keys on their way to a sort, a batch at a time.
//
// Numbers sort in vector registers faster than a full hash table takes them, so this is only a
// cache: a key has a few slots to try, and its rows pass through if others have taken those. No
// choice of keys can make it slow.
#pragma once

#include "../simd/compact.h"
#include "../simd/marks.h"
#include "key_table.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// Up to tuning::table_batch rows, as two arrays. Keys are held as their bits.
template <class Word, class T>
struct row_batch {
  Word keys[tuning::table_batch] = {};
  alignas(T) char value_bytes[tuning::table_batch * sizeof(T)];
  index_t size = 0;

  T* values() { return reinterpret_cast<T*>(value_bytes); }
};

/// `Word` is an unsigned integer, and `T` is no_view or fits a lane.
template <class Word, class T, class Operator>
class key_cache {
 public:
  using row = table_row<Word, T>;
  using batch = row_batch<Word, T>;

  /// `slots` and `order` are raw memory for 2^bits. If it `is_steady`, a key's rows either all stay
  /// here or all pass.
  key_cache(row* slots, std::uint32_t* order, int bits, Operator& op, bool is_steady)
      : slots_(slots), order_(order), bits_(bits), op_(op), is_steady_(is_steady) {}

  /// How many rows have been folded into others.
  index_t hits() const { return hits_; }

  /// Leaves in `rows`, which is not empty, those that it has no place for.
  void take(batch& rows) {
    const index_t before = size_ + rows.size;
    if (size_ == 0) start(rows);
    for (int round = 0; round < rounds && rows.size > 0; ++round) {
      const index_t offered = rows.size;
      take_round(rows, round);
      if (!is_steady_ && 3 * rows.size > offered) break;
    }
    hits_ += before - size_ - rows.size;
  }

  /// Calls `use(rows)` for batches of all that it holds.
  template <class Use>
  void drain(batch& rows, const Use& use) const {
    for (index_t first = 0; first < size_; first += rows.size) {
      rows.size = lesser(tuning::table_batch, size_ - first);
      for (index_t i = 0; i < rows.size; ++i) put(rows, i, slots_[order_[first + i]]);
      use(rows);
    }
  }

 private:
  static constexpr int rounds = 3;
  /// At -O2, g++ vectorises only the loops whose count it knows.
  static constexpr index_t group = 32;

  /// Under the golden ratio, which comes first, neighbouring numbers do not collide: the cache is
  /// then an array of counters.
  auto hash_for(int round) const {
    constexpr std::uint32_t multipliers[] = {0x9e3779b1, 0x6a09e667, 0xbb67ae85, 0xa54ff53b};
    return [low = multipliers[round], high = multipliers[round + 1], shift = 32 - bits_](Word key) {
      const auto upper = static_cast<std::uint32_t>(std::uint64_t{key} >> 32);
      return (static_cast<std::uint32_t>(key) * low + upper * high) >> shift;
    };
  }

  static row row_of(batch& rows, index_t i) {
    if constexpr (is_view<T>) {
      return {rows.keys[i], rows.values()[i]};
    } else {
      return {rows.keys[i]};
    }
  }

  static void put(batch& rows, index_t i, row one) {
    rows.keys[i] = one.key;
    if constexpr (is_view<T>) detail::construct(rows.values() + i, one.value);
  }

  /// The first key marks the empty slots, so that none is reserved. Its row moves to the one
  /// slot where it is real.
  void start(batch& rows) {
    const row first = row_of(rows, 0);
    row* const slots = slots_;
    for (index_t i = 0, end = index_t{1} << bits_; i < end; ++i)
      detail::construct(slots + i, first);
    blank_ = first.key;
    order_[size_++] = hash_for(0)(blank_);
    for (index_t i = 1; i < rows.size; ++i) put(rows, i - 1, row_of(rows, i));
    --rows.size;
  }

  [[gnu::noinline]] void take_round(batch& rows, int round) {
    const index_t n = rows.size;
    std::uint32_t places[tuning::table_batch];
    Word found[tuning::table_batch];
    simd::mark is_hit[tuning::table_batch];
    look_up(rows.keys, n, round, places, found, is_hit);
    const index_t misses = rows.size = simd::compact<false>(rows.keys, is_hit, n, rows.keys);
    if constexpr (is_view<T>) {
      if (misses == 0) return fold_all(places, rows.values(), n);
      std::uint32_t hit_places[tuning::table_batch];
      alignas(T) char hit_bytes[tuning::table_batch * sizeof(T)];
      T* const hit_values = reinterpret_cast<T*>(hit_bytes);
      simd::compact<true>(places, is_hit, n, hit_places);
      simd::compact<true>(rows.values(), is_hit, n, hit_values);
      simd::compact<false>(rows.values(), is_hit, n, rows.values());
      fold_all(hit_places, hit_values, n - misses);
    }
    if (misses == 0 || !has_blank_) return;
    simd::compact<false>(places, is_hit, n, places);
    fill_blanks(rows, places);
  }

  void look_up(const Word* __restrict keys, index_t n, int round, std::uint32_t* __restrict places,
               Word* __restrict found, simd::mark* __restrict is_hit) {
    const index_t whole = round_up(n, group);
    simd::vectorised([=, hash = hash_for(round)]()
                         IMPEL_FLATTENED { hash_all(keys, whole, hash, places); });
    const row* const slots = slots_;
    IMPEL_HOST_UNROLL
    for (index_t i = 0; i < whole; ++i) found[i] = slots[places[i]].key;
    has_blank_ = simd::vectorised([=, blank = blank_]() IMPEL_FLATTENED {
      return compare_all(keys, found, n, blank, is_hit);
    });
  }

  template <class Hash>
  IMPEL_FLATTENED static void hash_all(const Word* __restrict keys, index_t whole, Hash hash,
                                       std::uint32_t* __restrict places) {
    for (index_t i = 0; i < whole; i += group) {
      for (index_t k = 0; k < group; ++k) places[i + k] = hash(keys[i + k]);
    }
  }

  /// Returns whether a key may have missed for lack of any in its slot.
  IMPEL_FLATTENED static bool compare_all(const Word* __restrict keys, const Word* __restrict found,
                                          index_t n, Word blank, simd::mark* __restrict is_hit) {
    Word blanks = 0;
    const auto compare = [&](index_t i) IMPEL_FLATTENED {
      const Word same = found[i] == keys[i] ? ~Word{0} : 0;
      is_hit[i] = static_cast<simd::mark>(same);
      blanks |= (found[i] == blank ? ~Word{0} : 0) & ~same;
    };
    index_t i = 0;
    for (; i + group <= n; i += group) {
      for (index_t k = 0; k < group; ++k) compare(i + k);
    }
    for (; i < n; ++i) compare(i);
    return blanks != 0;
  }

  void fold_all(const std::uint32_t* places, T* values, index_t n) const {
    row* const slots = slots_;
    IMPEL_HOST_UNROLL
    for (index_t i = 0; i < n; ++i) {
      T& sum = slots[places[i]].value;
      serial::renew(sum, serial::combine<T>(op_, sum, values[i]));
    }
  }

  void fill_blanks(batch& rows, const std::uint32_t* places) {
    row* const slots = slots_;
    std::uint32_t* const order = order_;
    const Word blank = blank_;
    const std::uint32_t home = order[0];
    index_t size = size_;
    index_t left = 0;
    for (index_t i = 0, n = rows.size; i < n; ++i) {
      row one = row_of(rows, i);
      row& slot = slots[places[i]];
      if (slot.key == one.key) {
        if constexpr (is_view<T>)
          serial::renew(slot.value, serial::combine<T>(op_, slot.value, one.value));
      } else if (slot.key == blank && places[i] != home) {
        detail::construct(&slot, one);
        order[size++] = places[i];
      } else {
        put(rows, left++, one);
      }
    }
    size_ = size;
    rows.size = left;
  }

  row* slots_;
  /// The slots that are taken.
  std::uint32_t* order_;
  int bits_;
  Operator& op_;
  bool is_steady_;
  Word blank_ = 0;
  bool has_blank_ = false;
  index_t size_ = 0;
  index_t hits_ = 0;
};

}  // namespace detail::serial
IMPEL_NAMESPACE_END
