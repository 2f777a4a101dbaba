// One split of a sample sort: finds each row's bucket among sampled keys, and moves it there.
#pragma once

#include "../memory/streaming.h"
#include "merge_sort.h"
#include "sort_bits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

using bucket_number = std::uint16_t;

/// What splitting some rows takes, beside spare ones: a bucket number for each and, if the keys are
/// too heavy to be copied into a sample, half as many pointers.
template <class Key>
struct split_room {
  bucket_number* buckets;
  Key** pointers;

  split_room operator+(index_t i) const {
    return {buckets + i, pointers + (is_small<Key> ? 0 : i / 2)};
  }
};

/// Copies plain rows, past the caches if it `streams`.
template <class Rows>
void copy_rows(Rows to, Rows from, index_t n, bool streams) {
  if (!streams) return to.take_all(from, n);
  serial::stream_copy(to.keys, from.keys, n * index_t{sizeof(*to.keys)});
  if constexpr (Rows::has_values)
    serial::stream_copy(to.values, from.values, n * index_t{sizeof(*to.values)});
}

/// A search tree of sampled keys. If the sample repeats a key, each splitter also has a bucket for
/// the keys that tie with it, which needs no more sorting.
template <class Key, class Less>
class splitters {
  using handle = std::conditional_t<is_small<Key>, Key, Key*>;
  using handles = rows<handle, no_view>;

 public:
  /// It lives in `spare` or `pointers`, and holds until a key moves. `levels` is at least 2, and
  /// `n` at least 4 << levels.
  [[gnu::noinline]] splitters(Key* keys, index_t n, int levels, Key* spare, Key** pointers,
                              Less& less)
      : less_(less), sorted_(handle_of(spare, pointers)) {
    handle* const room = sorted_;
    // Longer buckets are worth more samples each, which evens them out.
    const index_t spacing = larger(1, detail::bit_width(n >> levels) / 3);
    const index_t samples = (spacing << levels) - 1;
    const index_t stride = n / samples;
    auto random = static_cast<std::uint64_t>(n);
    for (index_t i = 0; i < samples; ++i) {
      random = random * 6364136223846793005U + 1442695040888963407U;
      const auto offset = static_cast<index_t>(random >> 40) * stride >> 24;
      Key* place = keys + (i * stride + offset);
      handles::put(room + i, *handle_of(place, &place));
    }
    auto by_key = [&less](handle& a, handle& b) { return detail::holds(less, key(a), key(b)); };
    serial::sort_rows(handles{room, {}}, handles{room + samples, {}}, samples, true, by_key);
    index_t count = 0;
    for (handle* next = room + samples + spacing - 1; next < room + 2 * samples; next += spacing) {
      if (count == 0 || by_key(room[count - 1], *next)) handles::put(room + count++, *next);
    }
    has_ties_ = count + 1 < index_t{1} << levels;
    levels_ = detail::bit_width(count);
    leaves_ = index_t{1} << levels_;
    for (index_t i = count; i < leaves_; ++i) handles::put(room + i, room[count - 1]);
    // Node i has the children 2i and 2i + 1.
    tree_ = room + leaves_;
    for (index_t step = leaves_, node = 1; step > 1; step /= 2) {
      for (index_t i = step / 2; i < leaves_; i += step) handles::put(tree_ + node++, room[i - 1]);
    }
    if constexpr (are_numbers) {
      if (!has_ties_ && n >= 4 * digits_.room) digits_.fill(room, count, less, tree_ + leaves_);
    }
  }

  index_t buckets() const { return has_ties_ ? 2 * leaves_ : leaves_; }
  bool holds_ties(index_t bucket) const {
    return has_ties_ && bucket % 2 == 1 && bucket + 1 < buckets();
  }

  /// Writes the bucket of each key, and adds to the buckets' counts.
  [[gnu::noinline]] void classify(Key* keys, index_t n, bucket_number* found,
                                  index_t* counts) const {
    constexpr index_t batch = 8;
    if constexpr (are_numbers) {
      if (digits_.buckets != nullptr) return digits_.classify(keys, n, less_, found, counts);
    }
    const splitters tree = *this;
    index_t i = 0;
    while (i + batch <= n) {
      serial::fetch_ahead(keys, i, batch, n);
      tree.descend<batch>(keys + i, found + i, counts);
      i += batch;
      // Keys that are nearly in order mostly share the bucket of the one before.
      const bucket_number bucket = found[i - 1];
      if (has_ties_ || ((bucket ^ found[i - 4]) | (bucket ^ found[i - batch])) != 0) continue;
      const index_t start = i;
      for (; i < n && tree.is_in(bucket, keys[i]); ++i) {
        serial::fetch(keys, i + lead<Key>);
        found[i] = bucket;
      }
      counts[bucket] += i - start;
    }
    for (; i < n; ++i) tree.descend<1>(keys + i, found + i, counts);
  }

  /// classify for the rows [first, last), which it copies to `spare` while they are in the cache.
  /// It leaves out the first room() of all, whose places it needs itself.
  template <class Rows>
  void classify_and_copy(Rows data, index_t first, index_t last, Rows spare, bool streams,
                         bucket_number* found, index_t* counts) const {
    constexpr index_t step = divide_up(tuning::classified_bytes, Rows::row_bytes);
    for (; first < last; first += step) {
      const index_t end = lesser(first + step, last);
      classify(data.keys + first, end - first, found + first, counts);
      const index_t start = lesser(larger(first, room()), end);
      serial::copy_rows(spare + start, data + start, end - start, streams);
    }
  }

  index_t room() const {
    return is_small<Key> ? 2 * leaves_ + (digits_.buckets != nullptr ? digits_.room : 0) : 0;
  }

 private:
  static constexpr bool are_numbers =
      std::is_same_v<plain_t<Less>, sort_bits<Key>> && sizeof(Key) > 2;

  static Key& key(Key& copy) { return copy; }
  static Key& key(Key* place) { return *place; }
  static handle* handle_of([[maybe_unused]] Key* copies, [[maybe_unused]] Key** pointers) {
    if constexpr (is_small<Key>) {
      return copies;
    } else {
      return pointers;
    }
  }

  /// Takes several keys down the tree in step, without branches.
  template <index_t Count>
  IMPEL_INLINE void descend(Key* keys, bucket_number* found, index_t* counts) const {
    // Each key keeps twice its node's number, which takes fewer instructions to update and use.
    index_t twice[Count];
    for (index_t& root : twice) root = 2;
    for (int level = levels_; level > 0; --level) {
      IMPEL_HOST_UNROLL_ALL
      for (index_t k = 0; k < Count; ++k) {
        char* const node = reinterpret_cast<char*>(tree_) + twice[k] * index_t{sizeof(handle)} / 2;
        Key& splitter = key(*reinterpret_cast<handle*>(node));
        twice[k] = serial::settled(
            2 * serial::settled(twice[k] + detail::holds(less_, splitter, keys[k])));
      }
    }
    IMPEL_HOST_UNROLL_ALL
    for (index_t k = 0; k < Count; ++k) {
      index_t bucket = twice[k] - 2 * leaves_;
      bucket = has_ties_ ? bucket + !detail::holds(less_, keys[k], key(sorted_[bucket >> 1]))
                         : bucket >> 1;
      found[k] = static_cast<bucket_number>(bucket);
      ++counts[bucket];
    }
  }

  IMPEL_INLINE bool is_in(index_t bucket, Key& item) const {
    return (bucket == 0 || detail::holds(less_, key(sorted_[bucket - 1]), item)) &&
           (bucket == leaves_ - 1 || !detail::holds(less_, key(sorted_[bucket]), item));
  }

  Less& less_;
  handle* sorted_;
  handle* tree_;
  index_t leaves_;
  int levels_;
  bool has_ties_;
  digit_table<std::conditional_t<are_numbers, Key, int>> digits_;
};

/// Asks for the lines that will be read after `item`, and that a bucket will fill after `place`.
template <class T>
IMPEL_INLINE void expect_next(const T* item, T* place) {
  const auto next = reinterpret_cast<std::uintptr_t>(place + 1) + (tuning::line_bytes - 1);
  for (std::size_t byte = 0; byte < sizeof(T); byte += tuning::line_bytes) {
    serial::fetch(reinterpret_cast<const char*>(item) + byte, tuning::prefetch_bytes);
    serial::expect_store(reinterpret_cast<const void*>(next + byte));
  }
}

/// Moves `n` rows to the places of their buckets, and advances those.
template <class Rows>
[[gnu::noinline]] void distribute(Rows from, index_t n, const bucket_number* buckets, Rows to,
                                  index_t* places) {
  IMPEL_HOST_UNROLL
  for (index_t i = 0; i < n; ++i) {
    const index_t place = places[buckets[i]]++;
    serial::expect_next(from.keys + i, to.keys + place);
    if constexpr (Rows::has_values) serial::expect_next(from.values + i, to.values + place);
    to.take(place, from, i);
  }
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
