// The passes of a quicksort over keys of 4 or 8 bytes, a register at a time.
#pragma once

#include "../memory/rows.h"
#include "compact.h"
#include "ranks.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::simd {

/// Starts to bring a line into the first-level cache. It need not exist.
[[gnu::always_inline]] inline void fetch_near(const void* place, index_t bytes_ahead) {
  __builtin_prefetch(
      reinterpret_cast<const void*>(reinterpret_cast<std::intptr_t>(place) + bytes_ahead));
}

/// Of the next `n` items, which are `Step` or else fewer, appends the chosen ones
/// to `front` and the others to `back`. Each may lie at or before `from`.
template <std::size_t Bytes, int Step, bool Whole, class T>
IMPEL_FLATTENED inline void deal(const T* from, index_t n, unsigned choice, T* front, T* back) {
  using L = lanes_for<T, Bytes>;
  IMPEL_HOST_UNROLL_ALL
  for (int k = 0; k < Step; k += L::count) {
    const unsigned chosen = choice >> k & L::every_lane;
    const int count = __builtin_popcount(chosen);
    if constexpr (Whole) {
      const auto items = L::load(from + k);
      simd::fetch_near(from + k, tuning::partition_lead_bytes);
      // Intel's cores wait for the line of each store in turn, unless it has been asked for.
      simd::fetch_near(front, tuning::partition_lead_bytes / 2);
      simd::fetch_near(back, tuning::partition_lead_bytes / 2);
      L::store(front, L::chosen_first(items, chosen));
      L::store(back, L::others_first(items, chosen));
    } else {
      const auto items = L::load_first(from + k, n - k, 0);
      L::store_first(front, count, L::chosen_first(items, chosen));
      L::store_first(back, lesser<index_t>(n - k, L::count) - count,
                     L::others_first(items, chosen));
    }
    front += count;
    back += L::count - count;
  }
}

template <std::size_t Bytes, int Step, bool Whole, class Rows, class Word,
          class Key = typename Rows::key_type>
IMPEL_FLATTENED inline index_t deal_rows(Rows from, index_t n, Rows front, Rows back,
                                         ranking_for<Key> code, Word bound) {
  using L = lanes_for<Key, Bytes>;
  unsigned choice = 0;
  IMPEL_HOST_UNROLL_ALL
  for (int k = 0; k < Step; k += L::count) {
    const auto keys = Whole ? L::load(from.keys + k) : L::load_first(from.keys + k, n - k, 0);
    choice |= L::below(code.rank(keys), bound) << k;
  }
  if constexpr (!Whole) choice &= (1U << n) - 1;
  simd::deal<Bytes, Step, Whole>(from.keys, n, choice, front.keys, back.keys);
  if constexpr (Rows::has_values)
    simd::deal<Bytes, Step, Whole>(from.values, n, choice, front.values, back.values);
  return __builtin_popcount(choice);
}

/// Moves the rows that rank below `bound` to `front` and the others to `back`, in order, and
/// returns how many went to the front. Each has room for `n`, and one may be `from`.
template <class Rows, class Word, class Key = typename Rows::key_type>
index_t partition(Rows from, index_t n, Rows front, Rows back, ranking_for<Key> code, Word bound) {
  IMPEL_NOTE_PATH("pivots");
  return simd::with_registers([=](auto bytes) IMPEL_FLATTENED {
    index_t count = 0;
    if constexpr (bytes == 0) {
      for (index_t i = 0; i < n; ++i) {
        const bool is_below = code.rank_of(from.keys[i]) < bound;
        (is_below ? front + count : back + (i - count)).take(0, from, i);
        count += is_below ? 1 : 0;
      }
    } else {
      // The narrower of the keys and the values fill one register.
      constexpr int step = bytes / (Rows::row_bytes == 12 ? 4 : sizeof(Key));
      index_t i = 0;
      for (; i + step <= n; i += step) {
        count += simd::deal_rows<bytes, step, true>(from + i, step, front + count,
                                                    back + (i - count), code, bound);
      }
      count += simd::deal_rows<bytes, step, false>(from + i, n - i, front + count,
                                                   back + (i - count), code, bound);
    }
    return count;
  });
}

/// The bytes that partition_in_place reads at a time, from either end.
inline constexpr index_t partition_batch_bytes = 256;

/// The same for three batches of bare keys or more, which it leaves in any order on each side.
template <class Key, class Word>
index_t partition_in_place(Key* keys, index_t n, ranking_for<Key> code, Word bound) {
  using Rows = serial::rows<Key, no_view>;
  constexpr index_t batch = partition_batch_bytes / sizeof(Key);
  // Keys from both ends wait here, which leaves room to write the others.
  Key held[3 * batch];
  const index_t head = batch + n % batch;
  Rows::put_all(+held, keys, head);
  Rows::put_all(held + head, keys + (n - batch), batch);
  Key* const gap = simd::with_registers([=](auto bytes) IMPEL_FLATTENED {
    Key* front = keys;
    if constexpr (bytes != 0) {
      using L = lanes_for<Key, bytes>;
      Key* back = keys + n;
      for (Key *first = keys + head, *last = back - batch; first != last;) {
        const bool takes_first = first - front <= back - last;
        const Key* const from = takes_first ? first : last - batch;
        first += takes_first ? batch : 0;
        last -= takes_first ? 0 : batch;
        const index_t lead = takes_first ? tuning::prefetch_bytes : -tuning::prefetch_bytes;
        typename L::vector items[batch / L::count];
        IMPEL_HOST_UNROLL_ALL
        for (int k = 0; k < batch / L::count; ++k) {
          items[k] = L::load(from + k * L::count);
          simd::fetch_near(from + k * L::count, lead);
        }
        IMPEL_HOST_UNROLL_ALL
        for (const auto& item : items) {
          const unsigned choice = L::below(code.rank(item), bound);
          L::store_apart(front, back, item, choice);
          front += __builtin_popcount(choice);
          back -= L::count - __builtin_popcount(choice);
        }
      }
    }
    return front;
  });
  const index_t count =
      simd::partition(Rows{held, {}}, head + batch, Rows{gap, {}}, Rows{held, {}}, code, bound);
  Rows::put_all(gap + count, +held, head + batch - count);
  return gap + count - keys;
}

/// Whether no key ranks below the one before it. `n` is at least 1.
template <class Key>
bool ranks_rise(const Key* keys, index_t n, ranking_for<Key> code) {
  return simd::with_registers([=](auto bytes) IMPEL_FLATTENED {
    unsigned falls = 0;
    index_t i = 1;
    if constexpr (bytes == 0) {
      for (; i < n && falls == 0; ++i) falls = code.rank_of(keys[i]) < code.rank_of(keys[i - 1]);
    } else {
      using L = lanes_for<Key, bytes>;
      for (; i + L::count <= n; i += L::count) {
        simd::fetch_near(keys + i, tuning::prefetch_bytes);
        if (L::below(code.rank(L::load(keys + i)), code.rank(L::load(keys + i - 1))) != 0)
          return false;
      }
      falls = L::below(code.rank(L::load_first(keys + i, n - i, 0)),
                       code.rank(L::load_first(keys + i - 1, n - i, 0)));
    }
    return falls == 0;
  });
}

/// Gives every lane the least of `low`, and the greatest of `high`.
template <class L, int Distance = L::count / 2, class Vector>
IMPEL_FLATTENED inline void spread_extremes(Vector& low, Vector& high) {
  low = L::least(low, L::template crossed<Distance>(low));
  high = L::greatest(high, L::template crossed<Distance>(high));
  if constexpr (Distance > 1) simd::spread_extremes<L, Distance / 2>(low, high);
}

/// Narrows `bounds` to the ranks that the keys have. Returns whether a network may sort them.
template <class Key, class Word>
bool survey(const Key* keys, index_t n, ranking_for<Key> code, rank_range<Word>& bounds) {
  return simd::with_registers([=, &bounds](auto bytes) IMPEL_FLATTENED {
    unsigned ties = 0;
    if constexpr (bytes != 0) {
      using L = lanes_for<Key, bytes>;
      const typename L::vector first = code.bits(code.rank_of(keys[0]));
      auto low = code.rank(first);
      auto high = low;
      for (index_t i = 0; i < n; i += L::count) {
        simd::fetch_near(keys + i, tuning::prefetch_bytes);
        const auto bits =
            i + L::count <= n ? L::load(keys + i) : L::load_first(keys + i, n - i, first);
        ties |= code.template lanes_that_tie<L>(bits);
        low = L::least(low, code.rank(bits));
        high = L::greatest(high, code.rank(bits));
      }
      simd::spread_extremes<L>(low, high);
      bounds = {code.ties_of(low[0]).low, code.ties_of(high[0]).high};
    }
    return ties == 0;
  });
}

/// The bits of a tag that hold its key's position.
inline constexpr int position_bits = 8;

/// Gives each key a tag: its distance from rank `low`, less `shift` bits, above its position.
/// `tags` has room for whole registers.
template <class Key, class Word>
void tag_keys(const Key* keys, index_t n, ranking_for<Key> code, Word low, int shift,
              std::uint32_t* tags) {
  simd::with_registers([=](auto bytes) IMPEL_FLATTENED {
    if constexpr (bytes != 0) {
      using L = lanes_for<Key, bytes>;
      using tag_lanes = lanes<std::int32_t, bytes>;
      const auto distances = [&](index_t i) IMPEL_FLATTENED {
        const auto bits = i + L::count <= n ? L::load(keys + i) : L::load_first(keys + i, n - i, 0);
        return L::shifted_down(code.rank(bits) - low, shift);
      };
      auto positions = tag_lanes::numbered();
      for (index_t i = 0; i < n; i += tag_lanes::count, positions = positions + tag_lanes::count) {
        if constexpr (sizeof(Key) == 4) {
          L::store(tags + i, distances(i) << position_bits | positions);
        } else {
          const auto both = tag_lanes::narrowed(distances(i), distances(i + L::count));
          tag_lanes::store(tags + i, both << position_bits | positions);
        }
      }
    }
  });
}

}  // namespace detail::simd
IMPEL_NAMESPACE_END
