// Stable sort of rows whose keys take few values: a hash table counts them, each value moves once,
// and the keys are written anew.
#pragma once

#include "sort_bits.h"
#include "splitters.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

template <class Rows>
class counting_sorter {
  using Key = typename Rows::key_type;
  using pattern = radix_bits_t<Key>;

 public:
  /// A ticket holds the kind of a row's key, above the number of rows of that kind before it.
  static constexpr std::uint32_t tickets_per_kind = 1U << 24U;
  using ticketed = rows<std::uint32_t, decltype(Rows::values)>;

  /// Changes no row, and returns false, if the keys take too many values, or some that differ tie.
  /// Only rows with values need `spare`. `n` is below tickets_per_kind.
  [[gnu::noinline]] static bool sort(Rows data, ticketed spare, index_t n, sort_bits<Key> bits) {
    counting_sorter table(pattern_of(data.keys[0]));
    for (index_t start = 0; start < n; start += batch) {
      const index_t size = lesser(n - start, index_t{batch});
      // A very few kinds are parted sooner than they are counted.
      if (!table.count(data + start, size, spare + (Rows::has_values ? start : 0)) ||
          table.kinds_ < tuning::fewest_counted_keys)
        return false;
    }
    const rows<Key, std::uint32_t*> found{reinterpret_cast<Key*>(table.found_), table.slots_};
    serial::insertion_sort(found, table.kinds_, bits);
    for (index_t k = 1; k < table.kinds_; ++k) {
      if (!bits(found.keys[k - 1], found.keys[k])) return false;
    }
    IMPEL_NOTE_PATH("counting");
    std::uint32_t offsets[most_kinds];
    for (std::uint32_t k = 0, start = 0; k < table.kinds_; ++k) {
      const std::uint32_t next = table.tickets_[found.values[k]];
      offsets[next / tickets_per_kind] = start - (next - next % tickets_per_kind);
      fill(data.keys + start, next % tickets_per_kind, found.keys[k]);
      start += next % tickets_per_kind;
    }
    if constexpr (Rows::has_values) {
      serial::visit_fetching(spare.keys, n, [=, &offsets](index_t i) {
        const std::uint32_t place = spare.keys[i] + offsets[spare.keys[i] / tickets_per_kind];
        serial::expect_next(spare.values + i, data.values + place);
        Rows::put(data.values + place, spare.values[i]);
      });
    }
    return true;
  }

 private:
  static constexpr std::uint32_t most_kinds = 256;
  static constexpr index_t batch = 128;
  static constexpr int slot_bits = 11;

  /// Empty slots hold the first key, which is found in its own slot before any of them.
  explicit counting_sorter(pattern first) {
    for (pattern& key : keys_) key = first;
    find(first, home_of(first));
  }

  static pattern pattern_of(const Key& key) {
    pattern bits;
    detail::copy_bytes(bits, key);
    return bits;
  }

  static std::size_t home_of(pattern key) {
    return key * std::uint64_t{0x9e3779b97f4a7c15} >> (64 - slot_bits);
  }

  /// Probes on from `slot`, and adds the key if it is new. Returns -1 if there is no room.
  [[gnu::noinline]] index_t find(pattern key, std::size_t slot) {
    while (tickets_[slot] != 0 && keys_[slot] != key) slot = (slot + 1) % (1U << slot_bits);
    if (tickets_[slot] == 0) {
      if (kinds_ == most_kinds) return -1;
      keys_[slot] = key;
      tickets_[slot] = kinds_ * tickets_per_kind;
      __builtin_memcpy(found_ + kinds_ * sizeof(Key), &key, sizeof(Key));
      slots_[kinds_++] = static_cast<std::uint32_t>(slot);
    }
    return static_cast<index_t>(slot);
  }

  bool count(Rows from, index_t n, [[maybe_unused]] ticketed to) {
    serial::fetch_ahead(from.keys, 0, n, INT32_MAX);
    if constexpr (Rows::has_values) {
      serial::fetch_ahead(from.values, 0, n, INT32_MAX);
      serial::fetch_ahead(to.values, 0, n, INT32_MAX);
      serial::fetch_ahead(to.keys, 0, n, INT32_MAX);
      Rows::put_all(to.values, from.values, n);
    }
    IMPEL_HOST_UNROLL
    for (index_t i = 0; i < n; ++i) {
      const pattern key = pattern_of(from.keys[i]);
      auto slot = static_cast<index_t>(home_of(key));
      if (__builtin_expect(keys_[slot] != key, 0) && (slot = find(key, home_of(key))) < 0)
        return false;
      [[maybe_unused]] const std::uint32_t ticket = tickets_[slot]++;
      if constexpr (Rows::has_values) to.keys[i] = ticket;
    }
    return true;
  }

  static void fill(Key* keys, index_t n, Key key) {
    serial::visit_fetching(keys, n, [=](index_t i) { keys[i] = key; });
  }

  pattern keys_[1U << slot_bits];
  /// The next ticket of each key.
  std::uint32_t tickets_[1U << slot_bits] = {};
  alignas(Key) unsigned char found_[most_kinds * sizeof(Key)];
  std::uint32_t slots_[most_kinds];
  std::uint32_t kinds_ = 0;
};

}  // namespace detail::serial
IMPEL_NAMESPACE_END
