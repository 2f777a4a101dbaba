// One split of a sample sort: finds each row's bucket among sampled keys.
#pragma once

#include "distribute.h"
#include "merge_sort.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// Stands for a key in a sort or a search: a copy of a small one, or the place of any other.
template <class Key>
using key_handle = std::conditional_t<is_small<Key>, Key, Key*>;

template <class Key, class Less>
struct handle_order {
  Less& less;

  static Key& key(Key& copy) { return copy; }
  static Key& key(Key* place) { return *place; }
  template <class A, class B>
  IMPEL_INLINE bool operator()(A& a, B& b) const {
    return detail::holds(less, key(a), key(b));
  }
};

/// A search tree of sampled keys. If the sample repeats a key, each splitter also has a bucket for
/// the keys that tie with it, which needs no more sorting.
template <class Key, class Less>
class splitters {
  using handle = key_handle<Key>;
  using handles = rows<handle, no_view>;

 public:
  /// It lives in the `size` handles of `room`, and holds until a key moves. `levels` is at least 2,
  /// and `n` and `size` at least 2 << levels.
  [[gnu::noinline]] splitters(Key* keys, index_t n, int levels, handle* room, index_t size,
                              Less& less)
      : less_{less}, sorted_(room) {
    // Longer buckets are worth more samples each, which evens them out.
    const index_t spacing =
        lesser<index_t>(larger(1, detail::bit_width(n >> levels) / 3), size / 2 >> levels);
    const index_t samples = (spacing << levels) - 1;
    const index_t stride = n / samples;
    auto random = static_cast<std::uint64_t>(n);
    for (index_t i = 0; i < samples; ++i) {
      random = random * 6364136223846793005U + 1442695040888963407U;
      const auto offset = static_cast<index_t>(random >> 40) * stride >> 24;
      Key* place = keys + (i * stride + offset);
      if constexpr (is_small<Key>) {
        handles::put(room + i, *place);
      } else {
        room[i] = place;
      }
    }
    serial::sort_rows(handles{room, {}}, handles{room + samples, {}}, samples, true, less_);
    index_t count = 0;
    for (handle* next = room + samples + spacing - 1; next < room + 2 * samples; next += spacing) {
      if (count == 0 || less_(room[count - 1], *next)) handles::put(room + count++, *next);
    }
    has_ties_ = count + 1 < index_t{1} << levels;
    levels_ = detail::bit_width(larger<index_t>(count - 1, 1));
    leaves_ = index_t{1} << levels_;
    for (index_t i = count; i < leaves_; ++i) handles::put(room + i, room[count - 1]);
    // Node i has the children 2i and 2i + 1.
    tree_ = room + leaves_;
    for (index_t step = leaves_, node = 1; step > 1; step /= 2) {
      for (index_t i = step / 2; i < leaves_; i += step) handles::put(tree_ + node++, room[i - 1]);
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
    const splitters tree = *this;
    index_t i = 0;
    while (i + batch <= n) {
      serial::fetch_ahead(keys, i, batch, n);
      tree.descend<batch>(keys + i, found + i, counts);
      i += batch;
      // Keys that are nearly in order mostly share the bucket of the one before, or start the next.
      bucket_number bucket = found[i - 1];
      if (has_ties_ || ((bucket ^ found[i - 4]) | (bucket ^ found[i - batch])) != 0) continue;
      for (index_t start = -1; start < i - 1 && i < n; ++i) {
        for (start = i; i < n - 1 && tree.is_in(bucket, keys[i]); ++i) {
          serial::fetch(keys, i + lead<Key>);
          found[i] = bucket;
        }
        counts[bucket] += i - start;
        tree.descend<1>(keys + i, found + i, counts);
        if (found[i] == bucket + 1) ++bucket;
      }
    }
    for (; i < n; ++i) tree.descend<1>(keys + i, found + i, counts);
  }

  /// classify for the keys of rows that, if they are plain, it copies to `spare` while they are in
  /// the cache. Split on their way back, they take fewer trips to memory.
  template <class Rows>
  void classify_and_copy(Rows data, index_t n, Rows spare, bool streams, bucket_number* found,
                         index_t* counts) const {
    constexpr index_t step = divide_up(tuning::classified_bytes, Rows::row_bytes);
    for (index_t i = 0; i < n; i += step) {
      classify(data.keys + i, lesser(step, n - i), found + i, counts);
      if constexpr (Rows::plain)
        serial::copy_rows(spare + i, data + i, lesser(step, n - i), streams);
    }
  }

 private:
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
        handle& splitter = *reinterpret_cast<handle*>(node);
        twice[k] = serial::settled(2 * serial::settled(twice[k] + less_(splitter, keys[k])));
      }
    }
    IMPEL_HOST_UNROLL_ALL
    for (index_t k = 0; k < Count; ++k) {
      index_t bucket = twice[k] - 2 * leaves_;
      bucket = has_ties_ ? bucket + !less_(keys[k], sorted_[bucket >> 1]) : bucket >> 1;
      found[k] = static_cast<bucket_number>(bucket);
      ++counts[bucket];
    }
  }

  IMPEL_INLINE bool is_in(index_t bucket, Key& item) const {
    return (bucket == 0 || less_(sorted_[bucket - 1], item)) &&
           (bucket == leaves_ - 1 || !less_(sorted_[bucket], item));
  }

  handle_order<Key, Less> less_;
  handle* sorted_;
  handle* tree_;
  index_t leaves_;
  int levels_;
  bool has_ties_;
};

}  // namespace detail::serial
IMPEL_NAMESPACE_END
