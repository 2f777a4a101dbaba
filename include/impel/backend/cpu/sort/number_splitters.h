// Splits numbers into buckets by a sample: in vector registers where rows fit them, and otherwise
// through a table of the keys' top bits.
#pragma once

#include "../../common/search_steps.h"
#include "digit_sort.h"
#include "quicksort.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// `bounds`, if any, are those of the keys' ranks.
template <class Rows, class... Range>
void sort_in_cache(Rows data, Rows spare, index_t n, bool descending,
                   [[maybe_unused]] Range... bounds) {
  using Key = typename Rows::key_type;
  if constexpr (suits_quicksort<Rows>) {
    quicksorter<Rows>(simd::rank_keys<Key>(descending), spare).sort(data, n, bounds...);
  } else {
    serial::sort_by_digits(data, spare, n, sort_bits<Key>(descending));
  }
}

template <class Rows>
class number_splitters {
  using Key = typename Rows::key_type;
  using number = radix_bits_t<Key>;

 public:
  /// The widest rows cost more to move once for each pivot than to look up.
  static constexpr bool in_lanes = suits_quicksort<Rows> && Rows::row_bytes < 16;

  /// Takes the scratch for `buckets`, and for splitting `at_once` rows at a time.
  number_splitters(cpu_context& c, index_t buckets, index_t at_once, bool descending)
      : bits_(descending),
        buckets_(buckets),
        bounds_(c, buckets),
        cells_(c, in_lanes
                      ? 0
                      : cells_per_bucket * buckets + (8 * index_t{sizeof(Key)} << octave_bits)),
        found_(c, in_lanes ? 0 : at_once) {}

  /// Returns the number of buckets. A key that is chosen twice gets one to itself.
  index_t choose(Rows data, index_t n, Rows sample) {
    const index_t count = buckets_ * tuning::oversampling;
    for (index_t k = 0; k < count; ++k) sample.take(k, data, serial::sample_place(k, count, n));
    serial::sort_in_cache(sample, sample + count, count, descending());
    if constexpr (!in_lanes) {
      // Keys beyond the sample get cells apart from its first and last.
      const auto least = static_cast<number>(larger<number>(bits_.of(sample.keys[0]), 1) - 1);
      const auto greatest =
          static_cast<number>(lesser<number>(bits_.of(sample.keys[count - 1]), highest - 1) + 1);
      const int cell_bits = detail::bit_width(cells_per_bucket * buckets_) - 1;
      const int shift = larger(detail::bit_width(greatest - least) - cell_bits, 0);
      const bool is_crowded = bits_.of(sample.keys[count / 2]) - least < (greatest - least) / 16;
      grid_ = {least, greatest, shift, is_crowded};
    }
    word* const bounds = bounds_.data();
    bounds[0] = static_cast<word>(~highest);
    buckets_ = 1;
    for (index_t k = tuning::oversampling; k < count; k += tuning::oversampling) {
      const range ties = ties_of(sample.keys[k]);
      const word last = bounds[buckets_ - 1];
      word bound =
          ties.low == last && ties.high != highest ? static_cast<word>(ties.high + 1) : ties.low;
      if constexpr (!in_lanes) {
        // Bounds between cells need no search.
        const number rounded = grid_.rounded(bound);
        const bool is_repeated = !bits_(sample.keys[k], sample.keys[k + tuning::oversampling - 1]);
        if (rounded > last && !is_repeated) bound = rounded;
      }
      if (bound > last) bounds[buckets_++] = bound;
    }
    if constexpr (!in_lanes) fill_cells();
    return buckets_;
  }

  /// Moves `n` rows to their pieces of `to`, and notes where those start. It overwrites `spare`.
  /// Of the rows that are split at once, these are the `n` from `own`.
  void split(Rows from, index_t n, Rows to, [[maybe_unused]] Rows spare,
             [[maybe_unused]] index_t own, std::uint32_t* offsets) const {
    offsets[0] = 0;
    offsets[buckets_] = static_cast<std::uint32_t>(n);
    if constexpr (in_lanes || (suits_quicksort<Rows> && radix_bits_are_key<Key>)) {
      if (in_lanes || buckets_ <= tuning::few_buckets)
        return split_by_pivots(from, to, spare, offsets, 0, buckets_, false);
    }
    if constexpr (!in_lanes) {
      // The offsets share their cache lines with those of other threads.
      std::uint32_t places[tuning::most_splitters] = {};
      IMPEL_NOTE_PATH("top digit");
      look_up(from, n, found_.data() + own, places);
      serial::place_buckets(places, buckets_);
      serial::distribute(from, n, found_.data() + own, to, places, 0);
      for (index_t b = 0; b < buckets_; ++b) offsets[b + 1] = places[b];
    }
  }

  bool holds_one_rank(index_t b) const { return ranks_in(b).low == ranks_in(b).high; }

  void sort_bucket(index_t b, Rows data, Rows spare, index_t n) const {
    const range ranks = ranks_in(b);
    if (holds_one_rank(b)) return;
    if constexpr (suits_quicksort<Rows> && radix_bits_are_key<Key>) {
      // One pass by a digit does the work of many by pivots.
      const int width = detail::bit_width(ranks.span());
      const auto least = static_cast<number>(ranks.low ^ ~highest);
      if (4 < width && width <= tuning::widest_lone_digit && 4 << width < n && n <= UINT32_MAX)
        return serial::sort_by_low_digits<1>(data, spare, n, bits_, least, 0, width, true);
    }
    if constexpr (in_lanes) {
      serial::sort_in_cache(data, spare, n, descending(), ranks);
    } else {
      serial::sort_in_cache(data, spare, n, descending());
    }
  }

 private:
  /// A key's rank in the quicksort, or else its sort_bits.
  using word =
      std::conditional_t<in_lanes, std::conditional_t<sizeof(Key) == 4, std::int32_t, std::int64_t>,
                         number>;
  using range = simd::rank_range<word>;
  static constexpr auto highest = static_cast<word>(static_cast<number>(-1) >> (in_lanes ? 1 : 0));
  /// A long range of 2-byte keys has a cell for every key.
  static constexpr index_t cells_per_bucket = sizeof(Key) == 2 ? 256 : 32;
  static constexpr int octave_bits = 6;

  /// Cuts the range of the sample into cells of `1 << shift` ranks. If keys crowd at the low end,
  /// each doubling of the distance there has cells of its own, as a float's exponent does.
  struct grid {
    number least;
    number greatest;
    int shift;
    bool is_crowded;

    int shift_at(number distance) const {
      if (!is_crowded) return shift;
      return lesser(detail::bit_width(distance | 1U << octave_bits) - (octave_bits + 1), shift);
    }
    index_t cell_of(number rank) const {
      const auto distance =
          static_cast<number>(detail::lesser(detail::larger(rank, least), greatest) - least);
      if (!is_crowded) return static_cast<index_t>(distance >> shift);
      return static_cast<index_t>(distance >> shift_at(distance)) +
             (shift_at(distance) << octave_bits);
    }
    number rounded(number rank) const {
      const auto distance = static_cast<number>(rank - least);
      return static_cast<number>(least + (distance >> shift_at(distance) << shift_at(distance)));
    }
  };

  bool descending() const { return bits_.flip != 0; }

  /// The ranks of the keys that tie with this one.
  range ties_of(const Key& key) const {
    if constexpr (in_lanes) {
      const auto code = simd::rank_keys<Key>(descending());
      return code.ties_of(code.rank_of(key));
    } else {
      return {bits_.of(key), bits_.of(key)};
    }
  }

  range ranks_in(index_t b) const {
    const word* const bounds = bounds_.data();
    return {bounds[b], b + 1 < buckets_ ? static_cast<word>(bounds[b + 1] - 1) : highest};
  }

  /// Moves the rows of the buckets [first, last) from `from` to their pieces of `to`.
  void split_by_pivots(Rows from, Rows to, Rows spare, std::uint32_t* offsets, index_t first,
                       index_t last, bool is_sorted) const {
    const auto code = simd::rank_keys<Key>(descending());
    const Rows home = to + offsets[first];
    const index_t n = offsets[last] - offsets[first];
    is_sorted = is_sorted || last - first == 1 || n < 2 || simd::ranks_rise(from.keys, n, code);
    if (is_sorted && from.keys != home.keys) home.take_all(from, n);
    if (last - first == 1) return;
    const index_t middle = (first + last) / 2;
    // An integer's rank is its number with the top bit turned.
    using rank = typename decltype(code)::word;
    const auto bound = static_cast<rank>(bounds_.data()[middle]) ^ (in_lanes ? 0 : ~code.highest);
    const auto is_later = [&](index_t i) { return code.rank_of(home.keys[i]) >= bound; };
    const index_t front = is_sorted ? detail::first_where(index_t{0}, n, is_later)
                                    : simd::partition(from, n, home, spare, code, bound);
    offsets[middle] = offsets[first] + static_cast<std::uint32_t>(front);
    split_by_pivots(is_sorted ? home + front : spare, to, spare, offsets, middle, last, is_sorted);
    split_by_pivots(home, to, spare, offsets, first, middle, is_sorted);
  }

  /// Notes the first bucket of each cell, and how many steps it takes to search any cell.
  void fill_cells() {
    bucket_number* const cells = cells_.data();
    for (index_t b = 0, cell = 0; b < buckets_; ++b) {
      for (const index_t last = grid_.cell_of(ranks_in(b).high); cell <= last; ++cell)
        cells[cell] = static_cast<bucket_number>(b);
      steps_ = larger(steps_, detail::bit_width(b - cells[grid_.cell_of(ranks_in(b).low)]));
    }
  }

  /// Finds each key's bucket, by a binary search among those of its cell, and counts it.
  void look_up(Rows from, index_t n, bucket_number* found, std::uint32_t* counts) const {
    const auto find = [keys = from.keys, bits = bits_, cut = grid_, cells = cells_.data(),
                       bounds = bounds_.data(), last = buckets_ - 1,
                       first_step = 1 << steps_ >> 1](index_t i) {
      const number rank = bits.of(keys[i]);
      index_t b = cells[cut.cell_of(rank)];
      for (index_t step = first_step; step > 0; step /= 2) {
        const index_t next = lesser(b + step, last);
        b += (next - b) & serial::settled(-index_t{bounds[next] <= rank});
      }
      return static_cast<bucket_number>(b);
    };
    serial::find_and_use(from, n, find,
                         [=](index_t i, bucket_number b) { ++counts[found[i] = b]; });
  }

  sort_bits<Key> bits_;
  index_t buckets_;
  /// The least rank of each bucket.
  scratch<word, cpu_context> bounds_;
  scratch<bucket_number, cpu_context> cells_;
  scratch<bucket_number, cpu_context> found_;
  grid grid_{};
  int steps_ = 0;
};

}  // namespace detail::serial
IMPEL_NAMESPACE_END
