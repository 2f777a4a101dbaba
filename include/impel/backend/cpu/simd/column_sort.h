// Sorts evenly spread keys in one scattering pass: deals them into the short columns of a table by
// their size, and sorts a register's worth of columns at a time by a network.
#pragma once

#include "../memory/elements.h"
#include "../memory/prefetch.h"
#include "lanes.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::simd {

template <class Key>
inline constexpr bool has_column_sort = is_enabled && sizeof(Key) == 4;

template <class Key>
class column_sorter {
  using code = key_word<Key>;
  using word = unsigned_of_size<sizeof(Key)>;
  using L = lanes<word, widest_register>;
  using signed_lanes = lanes<typename code::type, widest_register>;
  using vector = typename L::vector;
  using signed_vector = typename signed_lanes::vector;

 public:
  /// The size, in keys, of the memory for sorting `n`.
  static index_t room_for(index_t n) { return columns_for(n) * tallest + columns_for(n) / 4; }

  column_sorter(void* memory, index_t n, bool descending)
      : n_(n),
        columns_(static_cast<word>(columns_for(n))),
        table_(static_cast<loose_word*>(memory)),
        heights_(reinterpret_cast<std::uint8_t*>(table_ + columns_ * tallest)),
        flip_(descending ? -1 : 0) {}

  /// Sorts `from` into `to`, which may be the same. Writes nothing, and returns false, if the keys
  /// are skewed or some need a stable sort.
  [[gnu::noinline]] bool sort(const Key* from, Key* to) {
    if (!measure(from) || !deal(from)) return false;
    IMPEL_NOTE_PATH("columns");
    index_t place = 0;
    for (word column = 0; column < columns_; column += L::count) {
      serial::fetch_ahead(to, place, L::count * usual_height, n_);
      place = collect(column, to, place);
    }
    return true;
  }

 private:
  using loose_word __attribute__((may_alias)) = word;

  // Of evenly spread keys, one column in 40 outgrows the network, and one in 10^8 the table.
  static constexpr index_t usual_height = 10;
  static constexpr int network_height = 16;
  static constexpr word tallest = 32;

  /// An odd number of cache lines, so that the rows fall in different sets of the cache.
  static index_t columns_for(index_t n) { return (n / (16 * usual_height) | 1) * 16; }

  /// A signed word that rises in the order of the sort.
  auto rank_of(const Key& key) const {
    typename code::type bits;
    detail::copy_bytes(bits, key);
    return code::recode(bits) ^ flip_;
  }

  /// Finds the range that the columns divide among them.
  bool measure(const Key* from) {
    auto low = code::recode(signed_lanes::load(from)) ^ flip_;
    auto high = low;
    auto ties = signed_lanes::all(0);
    for (index_t i = 0; i < n_; i += L::count) {
      serial::fetch_ahead(from, i, 1, n_);
      const auto bits = signed_lanes::load(from + detail::lesser(i, n_ - L::count));
      if constexpr (!radix_bits_are_key<Key>) ties |= code::can_tie(bits);
      low = signed_lanes::least(low, code::recode(bits) ^ flip_);
      high = signed_lanes::greatest(high, code::recode(bits) ^ flip_);
    }
    auto least = low[0];
    auto greatest = high[0];
    for (int k = 0; k < L::count; ++k) {
      if (ties[k] != 0) return false;
      least = detail::lesser(least, low[k]);
      greatest = detail::larger(greatest, high[k]);
    }
    least_ = static_cast<word>(least);
    const std::uint64_t span = std::uint64_t{static_cast<word>(greatest) - least_} + 1;
    scale_ = (std::uint64_t{columns_} << 32U) / span;
    // Few values to a column would fill the columns unevenly.
    return span >= 4 * std::uint64_t{columns_};
  }

  /// The table gets each key's distance from the least.
  bool deal(const Key* from) const {
    const column_sorter own = *this;
    __builtin_memset(own.heights_, 0, own.columns_);
    IMPEL_HOST_UNROLL
    for (index_t i = 0; i < own.n_; ++i) {
      const word distance = static_cast<word>(own.rank_of(from[i])) - own.least_;
      const std::uint64_t column = distance * own.scale_ >> 32U;
      const std::uint64_t height = own.heights_[column];
      if (__builtin_expect(height == tallest, 0)) return false;
      own.heights_[column] = static_cast<std::uint8_t>(height + 1);
      loose_word* const place = own.table_ + (height * own.columns_ + column);
      serial::expect_store(place);
      *place = distance;
    }
    return true;
  }

  /// Batcher's merge of the two sorted halves of `Count` rows, `Step` apart.
  template <int Count, int Step>
  IMPEL_INLINE static void merge_rows(vector* rows) {
    if constexpr (Count > 2) {
      merge_rows<Count / 2, 2 * Step>(rows);
      merge_rows<Count / 2, 2 * Step>(rows + Step);
    }
    IMPEL_HOST_UNROLL_ALL
    for (int k = Count > 2 ? 1 : 0; k + 1 < Count; k += 2)
      L::order(rows[k * Step], rows[(k + 1) * Step]);
  }

  template <int Count>
  IMPEL_INLINE static void sort_rows(vector* rows) {
    if constexpr (Count > 2) {
      sort_rows<Count / 2>(rows);
      sort_rows<Count / 2>(rows + Count / 2);
    }
    merge_rows<Count, 1>(rows);
  }

  /// Transposes each square of the rows.
  template <int Bit = 1>
  IMPEL_INLINE static void transpose(vector* rows) {
    IMPEL_HOST_UNROLL_ALL
    for (int k = 0; k < network_height; ++k) {
      if ((k & Bit) == 0) L::template trade<Bit>(rows[k], rows[k + Bit]);
    }
    if constexpr (2 * Bit < L::count) transpose<2 * Bit>(rows);
  }

  /// Writes a register's worth of columns from `place` on, and returns where they end.
  IMPEL_INLINE index_t collect(word first, Key* to, index_t place) const {
    const column_sorter own = *this;
    // Bit k of a lane is set if the column has no key in row k.
    const vector gaps = ~L::all(0) << L::least(own.heights_from(first), L::all(network_height));
    const loose_word* row = own.table_ + first;
    vector rows[network_height];
    IMPEL_HOST_UNROLL_ALL
    for (int k = 0; k < network_height; ++k, row += own.columns_) {
      const auto padding = reinterpret_cast<signed_vector>(gaps << (31 - k)) >> 31;
      rows[k] = L::load(row) | reinterpret_cast<vector>(padding);
    }
    sort_rows<network_height>(rows);
    transpose(rows);
    // Whole columns are stored, and each overwrites the padding of the one before.
    Key last_columns[(L::count + 1) * tallest];
    const bool is_near_end = place + L::count * tallest > own.n_;
    Key* const start = is_near_end ? last_columns : to + place;
    Key* next = start;
    IMPEL_HOST_UNROLL_ALL
    for (word k = 0; k < L::count; ++k) {
      own.store_keys(next, rows[k]);
      if constexpr (L::count < network_height) own.store_keys(next + L::count, rows[k + L::count]);
      const index_t height = own.heights_[first + k];
      if (__builtin_expect(height > network_height, 0)) insert_rest(first + k, next);
      next += height;
    }
    if (is_near_end)
      __builtin_memcpy(static_cast<void*>(to + place), start,
                       static_cast<std::size_t>(next - start) * sizeof(Key));
    return place + (next - start);
  }

  vector heights_from(word column) const {
    // g++ widens a register only to twice its size, and otherwise takes it apart.
    using halves = lanes<unsigned_of_size<sizeof(Key) / 2>, widest_register / 2>;
    return __builtin_convertvector(halves::load_widened(heights_ + column), vector);
  }

  void store_keys(Key* to, vector distances) const {
    const auto ranks = reinterpret_cast<signed_vector>(distances + least_);
    signed_lanes::store(to, code::recode(ranks ^ flip_));
  }

  /// Adds to a column's sorted keys those that the network had no room for.
  [[gnu::noinline]] void insert_rest(word column, Key* keys) const {
    for (word row = network_height; row < heights_[column]; ++row) {
      const auto rank = static_cast<typename code::type>(table_[row * columns_ + column] + least_);
      word i = row;
      for (; i > 0 && rank < rank_of(keys[i - 1]); --i) keys[i] = keys[i - 1];
      detail::copy_bytes(keys[i], code::recode(rank ^ flip_));
    }
  }

  index_t n_;
  word columns_;
  loose_word* table_;
  // Bytes, so that they stay in the first-level cache.
  std::uint8_t* heights_;
  typename code::type flip_;
  word least_ = 0;
  std::uint64_t scale_ = 0;
};

}  // namespace detail::simd
IMPEL_NAMESPACE_END
