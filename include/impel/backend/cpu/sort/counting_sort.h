// Stable sort of rows whose keys take few values: a hash table counts them, each value moves once,
// and the keys are written anew.
#pragma once

#include "splitters.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

template <class Rows>
class counting_sorter {
  using Key = typename Rows::key_type;
  using pattern = radix_bits_t<Key>;

 public:
  /// Changes no row, and returns false, if the keys take too many values, or some that differ tie.
  /// `spare` has room for the values.
  [[gnu::noinline]] static bool sort(Rows data, [[maybe_unused]] typename Rows::value_type* spare,
                                     index_t n, sort_bits<Key> bits) {
    counting_sorter table(pattern_of(data.keys[0]));
    for (index_t start = 0; start < n; start += batch) {
      const index_t size = lesser(n - start, index_t{batch});
      serial::fetch_ahead(data.keys, start, size, n);
      // A very few are parted sooner than they are counted.
      if (!table.count(data.keys + start, size) || table.kinds_ < tuning::fewest_counted_keys)
        return false;
      if constexpr (Rows::has_values) Rows::put_all(spare + start, data.values + start, size);
    }
    pattern* const found = table.found_;
    auto less = [bits](pattern a, pattern b) { return bits(key_of(a), key_of(b)); };
    serial::insertion_sort(rows<pattern, no_view>{found, {}}, table.kinds_, less);
    std::uint32_t starts[tuning::most_counted_keys + 1] = {};
    for (index_t k = 0; k < table.kinds_; ++k) {
      if (k > 0 && !less(found[k - 1], found[k])) return false;
      starts[k + 1] = starts[k] + std::exchange(table.count_of(found[k]), starts[k]);
    }
    IMPEL_NOTE_PATH("counting");
    if constexpr (Rows::has_values) {
      serial::visit_fetching(data.keys, n, [=, &table](index_t i) {
        auto* const place = data.values + table.count_of(pattern_of(data.keys[i]))++;
        serial::expect_next(spare + i, place);
        Rows::put(place, spare[i]);
      });
    }
    for (index_t k = 0; k < table.kinds_; ++k)
      fill(data.keys + starts[k], starts[k + 1] - starts[k], key_of(found[k]));
    return true;
  }

 private:
  static constexpr index_t batch = 256;
  static constexpr int slot_bits = 11;
  static constexpr std::size_t slots = std::size_t{1} << slot_bits;

  /// Empty slots hold the first key, which is found in its own slot before any of them.
  explicit counting_sorter(pattern first) {
    for (pattern& key : keys_) key = first;
    found_[0] = first;
  }

  static pattern pattern_of(const Key& key) {
    pattern bits;
    detail::copy_bytes(bits, key);
    return bits;
  }

  static Key key_of(pattern bits) {
    Key key;
    detail::copy_bytes(key, bits);
    return key;
  }

  static std::size_t home_of(pattern key) {
    return key * std::uint64_t{0x9e3779b97f4a7c15} >> (64 - slot_bits);
  }

  IMPEL_INLINE std::uint32_t& count_of(pattern key) {
    std::size_t slot = home_of(key);
    while (__builtin_expect(keys_[slot] != key, 0)) slot = (slot + 1) % slots;
    return counts_[slot];
  }

  bool count(const Key* keys, index_t n) {
    IMPEL_HOST_UNROLL
    for (index_t i = 0; i < n; ++i) {
      const pattern key = pattern_of(keys[i]);
      std::size_t slot = home_of(key);
      if (__builtin_expect(keys_[slot] != key, 0)) {
        while (counts_[slot] != 0 && keys_[slot] != key) slot = (slot + 1) % slots;
        if (counts_[slot] == 0) {
          if (kinds_ == tuning::most_counted_keys) return false;
          keys_[slot] = found_[kinds_++] = key;
        }
      }
      ++counts_[slot];
    }
    return true;
  }

  static void fill(Key* keys, index_t n, Key key) {
    constexpr index_t line = tuning::line_bytes / sizeof(Key);
    index_t i = 0;
    for (; i + line <= n; i += line) {
      serial::fetch(keys, i + lead<Key>);
      for (index_t k = 0; k < line; ++k) keys[i + k] = key;
    }
    for (; i < n; ++i) keys[i] = key;
  }

  pattern keys_[slots];
  std::uint32_t counts_[slots] = {};
  pattern found_[tuning::most_counted_keys];
  index_t kinds_ = 1;
};

}  // namespace detail::serial
IMPEL_NAMESPACE_END
