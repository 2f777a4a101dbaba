// A key and its value as the grouping kernels hold them: in whole words, with no padding between.
#pragma once

#include <atomic>

#include "../../../common/group.h"
#include "../../block/stage.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

template <int Words>
struct alignas(lesser(4 * (Words & -Words), int{vector_bytes})) packed_words {
  unsigned words[std::size_t{Words}];

  template <class T, int First>
  IMPEL_DEVICE IMPEL_INLINE bare_optional<T> read() const {
    unsigned part[words_in<T>];
    IMPEL_UNROLL
    for (int i = 0; i < words_in<T>; ++i) part[i] = words[First + i];
    bare_optional<T> item;
    detail::copy_bytes(item, part);
    return item;
  }

  template <int First, class T>
  IMPEL_DEVICE IMPEL_INLINE void write(const T& item) {
    unsigned part[words_in<T>] = {};
    detail::copy_bytes(part, item);
    IMPEL_UNROLL
    for (int i = 0; i < words_in<T>; ++i) words[First + i] = part[i];
  }

  IMPEL_DEVICE IMPEL_INLINE void replace_if(bool is_chosen, const packed_words& other) {
    IMPEL_UNROLL
    for (int i = 0; i < Words; ++i) words[i] = is_chosen ? other.words[i] : words[i];
  }
};

/// Differs between calls and between runs, so that nobody can choose keys that collide.
inline std::uint64_t fresh_seed() {
  static std::atomic<std::uint64_t> calls{0};
  return mix_bits(mix_bits(reinterpret_cast<std::uintptr_t>(&calls)) + calls++);
}

/// Packs, hashes and compares rows. `T` and `Op` are no_view if they have no values.
template <class Rule, class T, class Op>
struct row_format {
  using key_t = typename Rule::key;
  using value_t = T;
  using op_t = Op;
  static constexpr bool has_values = is_view<T>;
  /// A key that is more than a word keeps its hash, which may be costly.
  static constexpr int key_words = words_in<key_t> + (Rule::by_word ? 0 : 1);
  using stored_key = packed_words<key_words>;
  using row = packed_words<key_words + (has_values ? words_in<T> : 0)>;
  static constexpr bool fits_tiles =
      is_light<key_t> && is_light<T> && sizeof(row) <= tuning::group_thread_bytes;
  static constexpr int per_thread =
      lesser(tuning::group_thread_bytes / bytes_of<row>, int{tuning::group_thread_rows});

  Rule rule;
  Op op;
  std::uint64_t seed;

  /// Keys that equal nothing are spread by their positions.
  IMPEL_DEVICE IMPEL_INLINE stored_key store(const key_t& key,
                                             [[maybe_unused]] index_t position) const {
    stored_key stored;
    stored.template write<0>(key);
    if constexpr (!Rule::by_word) {
      stored.words[key_words - 1] = static_cast<unsigned>(
          rule.equal(key, key) ? rule.hash(key, seed)
                               : mix_bits(static_cast<std::uint64_t>(position)));
    }
    return stored;
  }

  IMPEL_DEVICE IMPEL_INLINE static row row_of(const stored_key& key,
                                              [[maybe_unused]] const bare_optional<T>& value) {
    row both;
    both.template write<0>(key);
    if constexpr (has_values) both.template write<key_words>(value);
    return both;
  }

  IMPEL_DEVICE IMPEL_INLINE static stored_key stored_key_in(const row& both) {
    return both.template read<stored_key, 0>().value;
  }

  template <class Words>
  IMPEL_DEVICE IMPEL_INLINE static bare_optional<key_t> key_in(const Words& packed) {
    return packed.template read<key_t, 0>();
  }

  IMPEL_DEVICE IMPEL_INLINE static bare_optional<T> value_in([[maybe_unused]] const row& both) {
    if constexpr (has_values) {
      return both.template read<T, key_words>();
    } else {
      return {};
    }
  }

  IMPEL_DEVICE IMPEL_INLINE unsigned hash(const row& both) const {
    if constexpr (!Rule::by_word) {
      return both.words[key_words - 1];
    } else if constexpr (key_bytes<key_t> > 4) {
      return static_cast<unsigned>(rule.hash(key_in(both).value, seed) >> 32);
    } else {
      const unsigned bits =
          (detail::key_word(key_in(both).value) ^ static_cast<unsigned>(seed)) * 0x9e3779b1U;
      return (bits ^ (bits >> 16) ^ static_cast<unsigned>(seed >> 32)) * 0x85ebca6bU;
    }
  }

  IMPEL_DEVICE IMPEL_INLINE bool has_key(const row& both, stored_key key) const {
    if constexpr (Rule::by_word) {
      return detail::key_word(key_in(both).value) == detail::key_word(key_in(key).value);
    } else {
      return both.words[key_words - 1] == key.words[key_words - 1] &&
             rule.equal(key_in(key).value, key_in(both).value);
    }
  }
};

/// For a whole wave: the lanes whose rows have the key of the lane before.
template <class Format>
IMPEL_DEVICE IMPEL_INLINE lane_mask repeating_lanes(const Format& format,
                                                    const typename Format::row& mine,
                                                    bool has_row) {
  const auto before = gpu::shuffle(Format::stored_key_in(mine), lane_index() - 1);
  const lane_mask present = ballot(has_row);
  return ballot(((present & present << 1) >> lane_index() & 1U) != 0 &&
                format.has_key(mine, before));
}

/// For a whole wave: if at least `eighths` of its first rows repeat their neighbours' keys, as
/// sorted rows do, folds each run into its first row. Returns the bits of the rows that remain.
template <int Rows, class Format>
IMPEL_DEVICE IMPEL_INLINE unsigned fold_runs(const Format& format, typename Format::row* rows,
                                             unsigned present, int eighths) {
  if (count_lanes(gpu::repeating_lanes(format, rows[0], (present & 1U) != 0)) <
      wave_size * eighths / 8)
    return present;
  IMPEL_UNROLL
  for (int k = Rows - 1; k > 0; --k) {
    if ((present >> (k - 1) & 3U) != 3 ||
        !format.has_key(rows[k], Format::stored_key_in(rows[k - 1])))
      continue;
    present &= ~(1U << k);
    if constexpr (Format::has_values) {
      auto value = Format::value_in(rows[k - 1]);
      auto later = Format::value_in(rows[k]);
      value.set(format.op(value.value, later.value));
      rows[k - 1].template write<Format::key_words>(value);
    }
  }
  IMPEL_UNROLL
  for (int k = 0; k < Rows; ++k) {
    if (ballot(present >> k != 0) == 0) break;
    const lane_mask repeats = gpu::repeating_lanes(format, rows[k], (present >> k & 1U) != 0);
    if ((repeats >> lane_index() & 1U) != 0) present &= ~(1U << k);
    if constexpr (Format::has_values) {
      const int followers = lowest_lane(~(repeats >> lane_index() >> 1));
      auto value = Format::value_in(rows[k]);
      lane_mask long_runs = repeats;
      IMPEL_UNROLL_BY(1)
      for (int distance = 1; long_runs != 0; distance *= 2) {
        auto later = gpu::shuffle(value, lane_index() + distance);
        if (distance <= followers) value.set(format.op(value.value, later.value));
        long_runs &= long_runs >> distance;
      }
      rows[k].template write<Format::key_words>(value);
    }
  }
  return present;
}

/// Asks for the arrays that lie under a view to be brought into the cache.
template <class View>
IMPEL_DEVICE IMPEL_INLINE void prefetch_rows(const View& all, index_t start, int count) {
  gpu::prefetch_items(all, start, count);
}

template <class... Bases>
IMPEL_DEVICE IMPEL_INLINE void prefetch_rows(const zipped<Bases...>& all, index_t start,
                                             int count) {
  gpu::prefetch_each(all, start, count, std::index_sequence_for<Bases...>{});
}

template <class Function, class Base, class Second>
IMPEL_DEVICE IMPEL_INLINE void prefetch_rows(const mapped<Function, Base, Second>& all,
                                             index_t start, int count) {
  gpu::prefetch_rows(all.base, start, count);
}

/// The rows of a call, which the blocks of a grid take a tile at a time.
template <class In, class Keep>
struct row_source {
  In in;
  Keep keep;
  length count;
  int tile_rows;

  /// Row `k` of each thread comes from the `k`th stripe of the tile. Returns a bit for each row
  /// that the thread has.
  template <int Threads, int Rows, class Format>
  IMPEL_DEVICE IMPEL_INLINE unsigned load(const Format& format, index_t start, index_t n,
                                          typename Format::row* rows) const {
    const auto size = static_cast<int>(lesser<index_t>(tile_rows, n - start));
    const index_t first = start + thread_index();
    const auto keys = in.keys + first;
    [[maybe_unused]] const auto values = in.values + first;
    unsigned loaded = 0;
    IMPEL_UNROLL
    for (int k = 0; k < Rows; ++k) {
      const int i = k * Threads;
      rows[k] = {};
      if (i >= size - thread_index()) continue;
      if constexpr (is_view<Keep>) {
        if (!keep[first + i]) continue;
      }
      bare_optional<typename Format::value_t> value;
      if constexpr (Format::has_values)
        value.set(convert_to<typename Format::value_t>{}(values[i]));
      rows[k] = Format::row_of(
          format.store(convert_to<typename Format::key_t>{}(keys[i]), first + i), value);
      loaded |= 1U << k;
    }
    return loaded;
  }

  IMPEL_DEVICE IMPEL_INLINE void prefetch_tile(index_t start, index_t n) const {
    if (start + tile_rows > n) return;
    gpu::prefetch_rows(in.keys, start, tile_rows);
    gpu::prefetch_rows(in.values, start, tile_rows);
  }

  IMPEL_DEVICE IMPEL_INLINE index_t first_start() const {
    return index_t{block_index()} * tile_rows;
  }
  IMPEL_DEVICE IMPEL_INLINE index_t stride() const { return index_t{block_count()} * tile_rows; }
};

/// Tiles of at most `most` rows, of which each block gets as many.
inline int even_tile_rows(context& call, index_t n, int most) {
  const index_t blocks = call.multiprocessors();
  const index_t tiles = blocks * larger<index_t>(1, divide_up(n, blocks * most));
  const index_t rows = larger<index_t>(tuning::group_threads, round_up(divide_up(n, tiles), 64));
  return static_cast<int>(lesser<index_t>(rows, most));
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
