// A bitonic network that sorts a few hundred words in registers. It is not stable.
#pragma once

#include "ranks.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::simd {

/// Sorts a table of `Rows` registers down lane 0, then down lane 1, and so on, so that most steps
/// order two whole registers and need no shuffle. Then it turns the table to read along the rows.
template <class L, int Rows>
class network {
  using vector = typename L::vector;
  static constexpr int width = L::count;

 public:
  IMPEL_FLATTENED static void sort(vector* rows) {
    sort_columns<Rows>(rows);
    join_columns<1>(rows);
    transpose<Rows>(rows);
  }

 private:
  /// Batcher's merge of the two sorted halves of `Count` rows, `Step` apart.
  template <int Count, int Step>
  IMPEL_FLATTENED static void merge_rows(vector* rows) {
    if constexpr (Count > 2) {
      IMPEL_HOST_UNROLL_ALL
      for (int k = 0; k < 2; ++k) merge_rows<Count / 2, 2 * Step>(rows + k * Step);
    }
    IMPEL_HOST_UNROLL_ALL
    for (int k = Count > 2 ? 1 : 0; k < Count - 1; k += 2)
      L::order(rows[k * Step], rows[(k + 1) * Step]);
  }

  template <int Count>
  IMPEL_FLATTENED static void sort_columns(vector* rows) {
    if constexpr (Count > 2) sort_columns<Count / 2>(rows);
    IMPEL_HOST_UNROLL_ALL
    for (int k = 0; k < Rows; k += Count) merge_rows<Count, 1>(rows + k);
  }

  /// Where an item of two rows lies while columns `distance` apart face each other. Those of the
  /// second row are mirrored in blocks of `mirror + 1` columns.
  static constexpr int slot_of(int item, int distance, int mirror) {
    const bool is_second = item >= width;
    const int lane = item % width ^ (is_second ? mirror : 0);
    const int facing = mirror != 0 ? lane : (lane & ~distance) | (is_second ? distance : 0);
    return distance == 0 ? lane + (is_second ? width : 0) : facing + (item & distance ? width : 0);
  }

  /// The shuffle that makes one of the two rows, from one arrangement to the next.
  template <int From, int Mirror, int To, int Row>
  struct rearranging {
    static constexpr int of(int lane) {
      const bool has_bit = (lane & To) != 0;
      const int item =
          To == 0 ? Row * width + lane : (lane & ~To) + Row * To + (has_bit ? width : 0);
      return slot_of(item, From, Mirror);
    }
  };

  template <class First, class Second>
  IMPEL_FLATTENED static void shuffle(vector& a, vector& b) {
    const vector first = L::template shuffled<First>(a, b);
    b = L::template shuffled<Second>(a, b);
    a = first;
  }

  /// Orders the columns that face each other in `a` and `b`, then those half as far apart, and so
  /// on, and puts them back.
  template <int Distance, int Mirror>
  IMPEL_FLATTENED static void order_columns(vector& a, vector& b) {
    L::order(a, b);
    shuffle<rearranging<Distance, Mirror, Distance / 2, 0>,
            rearranging<Distance, Mirror, Distance / 2, 1>>(a, b);
    if constexpr (Distance > 1) order_columns<Distance / 2, 0>(a, b);
  }

  template <int Distance>
  IMPEL_FLATTENED static void order_rows(vector* rows) {
    IMPEL_HOST_UNROLL_ALL
    for (int k = 0; k < Rows / 2; ++k) {
      vector* const row = rows + (k + (k & -Distance));
      L::order(row[0], row[Distance]);
    }
    if constexpr (Distance > 1) order_rows<Distance / 2>(rows);
  }

  /// Merges neighbouring blocks of `Columns` sorted columns, until one block is left.
  template <int Columns>
  IMPEL_FLATTENED static void join_columns(vector* rows) {
    IMPEL_HOST_UNROLL_ALL
    for (int k = 0; k < Rows / 2; ++k) {
      vector& mirrored = rows[Rows - 1 - k];
      mirrored = L::template crossed<2 * Columns - 1>(mirrored);
      order_columns<Columns, 2 * Columns - 1>(rows[k], mirrored);
    }
    order_rows<Rows / 2>(rows);
    if constexpr (2 * Columns < width) join_columns<2 * Columns>(rows);
  }

  template <int Half>
  struct zipping {
    static constexpr int of(int lane) { return lane / 2 + Half * width / 2 + lane % 2 * width; }
  };

  template <int Count>
  IMPEL_FLATTENED static void transpose(vector* rows) {
    IMPEL_HOST_UNROLL_ALL
    for (int k = 0; k < Rows / 2; ++k) {
      vector* const row = rows + (k + (k & -(Count / 2)));
      shuffle<zipping<0>, zipping<1>>(row[0], row[Count / 2]);
    }
    if constexpr (Count > 2) transpose<Count / 2>(rows);
  }
};

inline constexpr int most_network_rows = 16;

/// The most 32-bit keys that sort_by_network takes on this processor.
inline index_t network_length() {
  return static_cast<index_t>(register_bytes()) / 4 * most_network_rows;
}

template <class L, int Rows, class Code>
IMPEL_FLATTENED inline void sort_in_registers(const char* from, index_t n, char* to, Code code) {
  if constexpr (Rows > 2) {
    if (n <= Rows / 2 * L::count) return simd::sort_in_registers<L, Rows / 2>(from, n, to, code);
  }
  constexpr index_t bytes = sizeof(typename L::vector);
  constexpr int full_rows = Rows > 2 ? Rows / 2 : 0;
  const typename L::vector padding = code.bits(code.highest);
  typename L::vector rows[Rows];
  IMPEL_HOST_UNROLL_ALL
  for (int k = 0; k < Rows; ++k) {
    const char* const row = from + k * bytes;
    rows[k] =
        code.rank(k < full_rows ? L::load(row) : L::load_first(row, n - k * L::count, padding));
  }
  network<L, Rows>::sort(rows);
  IMPEL_HOST_UNROLL_ALL
  for (int k = 0; k < Rows; ++k)
    L::store_first(to + k * bytes, k < full_rows ? L::count : n - k * L::count, code.bits(rows[k]));
}

/// Sorts `from` into `to`, which may be the same.
template <class Code>
void sort_by_network(const void* from, index_t n, void* to, Code code) {
  IMPEL_NOTE_PATH("network");
  simd::with_registers([=](auto bytes) IMPEL_FLATTENED {
    if constexpr (bytes != 0)
      simd::sort_in_registers<lanes<typename Code::word, bytes>, most_network_rows>(
          static_cast<const char*>(from), n, static_cast<char*>(to), code);
  });
}

}  // namespace detail::simd
IMPEL_NAMESPACE_END
