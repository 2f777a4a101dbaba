// The hash table of every call that groups or joins.
//
// Rows lie in an array, in the order in which their keys first came, and slots with linear probing
// hold their numbers. So no key is reserved, and the order owes nothing to the hash: the table may
// draw a new one whenever keys collide.
#pragma once

#include "../../../core/operator_kind.h"
#include "../memory/context.h"
#include "../memory/prefetch.h"
#include "../memory/steps.h"
#include "../simd/compact.h"
#include "stored_keys.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

template <class Key, class T>
struct table_row {
  Key key;
  T value;
};

template <class Key>
struct table_row<Key, no_view> {
  Key key;
};

/// Gives a live object a new value.
template <class T, class Value>
IMPEL_INLINE void renew(T& place, Value&& value) {
  if constexpr (is_plain_bytes<T>) {
    detail::construct(detail::address_of(place), static_cast<Value&&>(value));
  } else {
    place = static_cast<Value&&>(value);
  }
}

/// Pushes `row_at(k)` for each k below `count`.
template <class Row, class RowAt>
IMPEL_INLINE void push_rows(raw_buffer<Row>& table, index_t count, const RowAt& row_at) {
  if constexpr (is_plain_bytes<Row>) {
    Row* const end = table.data() + table.size();
    for (index_t k = 0; k < count; ++k) detail::construct(end + k, row_at(k));
    table.adopt(count);
  } else {
    for (index_t k = 0; k < count; ++k) table.push(row_at(k));
  }
}

/// Memory arrives while the table is busy with the batch that starts at `first`.
template <class View>
[[gnu::always_inline]] inline void fetch_batch_after([[maybe_unused]] const View& view,
                                                     [[maybe_unused]] index_t first) {
  if constexpr (std::is_pointer_v<View>) {
    using T = view_value_t<View>;
    if constexpr (sizeof(T) <= 16 && !std::is_volatile_v<std::remove_pointer_t<View>>) {
      for (index_t k = 0; k < tuning::table_batch; k += tuning::line_bytes / index_t{sizeof(T)})
        serial::fetch(view, first + 2 * tuning::table_batch + k);
    }
  }
}

/// The number of a row, plus one, or 0 for none.
using table_slot = std::uint32_t;

/// Raw memory for a table of up to `size` rows.
template <class Row>
struct table_room {
  static constexpr index_t slots_per_row = 4;

  Row* rows;
  table_slot* slot_array;
  index_t size;

  /// A size for `n` rows in all, in so many `tables`, that lets small ones be sparse.
  static index_t ample_for(index_t n, index_t tables = 1) {
    return n + lesser(3 * n, tables * tuning::first_slots / slots_per_row);
  }

  table_room part(index_t start, index_t n) const {
    return {rows + start, slot_array + slots_per_row * start, n};
  }
};

/// The most rows of a table that stays in a core's cache.
template <class Row>
inline constexpr index_t cached_table_rows = larger(
    tuning::table_batch, tuning::table_bytes / index_t{sizeof(Row) + 3 * sizeof(table_slot)});

template <class Row>
class table_scratch {
 public:
  table_scratch(cpu_context& c, index_t size)
      : size_(size), rows_(c, size), slots_(c, table_room<Row>::slots_per_row * size) {}

  table_room<Row> get() const { return {rows_.data(), slots_.data(), size_}; }

 private:
  index_t size_;
  scratch<Row, cpu_context> rows_;
  scratch<table_slot, cpu_context> slots_;
};

/// Where the search for a key starts, and how it goes on.
struct slot_map {
  table_slot* slot_array;
  /// At first the golden ratio, under which neighbouring numbers never collide: the table is then
  /// an array of counters.
  std::uint64_t multiplier = 0x9e3779b97f4a7c15;
  int shift = 63;
  /// Whether the stored hashes themselves collide, so that keys are hashed afresh.
  bool rehashes = false;

  std::uint64_t mask() const { return ~std::uint64_t{0} >> shift; }

  template <class Keys>
  IMPEL_INLINE std::uint64_t home_of(const Keys& keys, const typename Keys::type& key) const {
    if constexpr (Keys::can_rehash) {
      if (rehashes) return keys.rehashed(key, multiplier) * multiplier >> shift;
    }
    return Keys::bits_of(key) * multiplier >> shift;
  }
};

/// What is left of a table once it is built. Any number of threads may search it.
template <class Row>
struct built_table {
  slot_map map;
  Row* rows;
  index_t size;

  /// Calls `visit(batch[i], row, is_found)` for each i. `is_found` is 1 if `row` has its key, and
  /// otherwise 0. The table is not empty, and `count` is at most tuning::table_batch.
  template <class Keys, class Sought, class Visit>
  IMPEL_INLINE void find(const Keys& keys, Sought* batch, index_t count, const Visit& visit) const {
    const built_table own = *this;
    const std::uint64_t mask = own.map.mask();
    const auto row_in = [&](index_t slot) { return own.rows + (slot - (slot != 0 ? 1 : 0)); };
    const auto slot_of = [&](index_t i) IMPEL_FLATTENED {
      const auto key = batch[i].key;
      for (std::uint64_t place = own.map.home_of(keys, key);; place = (place + 1) & mask) {
        const index_t slot = own.map.slot_array[place];
        if constexpr (Keys::is_word) {
          // One branch for a match and for an empty slot, since no one can predict which it is.
          const auto least = lesser(Keys::bits_of(row_in(slot)->key) ^ Keys::bits_of(key),
                                    static_cast<std::uint64_t>(slot));
          if (__builtin_expect(serial::settled(static_cast<index_t>(least)) == 0, 1)) return slot;
        } else if (slot == 0 || keys.same(row_in(slot)->key, key)) {
          return slot;
        }
      }
    };
    const auto use = [&](index_t i, index_t slot) IMPEL_FLATTENED {
      visit(batch[i], *row_in(slot), serial::settled(slot != 0 ? 1 : 0));
    };
    if constexpr (Keys::is_word && simd::fits_lane<typename Keys::type>) {
      // Narrower gathers are slower than the loop below. Lanes count words in 31 bits.
      if (simd::register_bytes() == 64 && mask < INT32_MAX / sizeof(Row)) {
        table_slot found[tuning::table_batch];
        std::uint32_t unsure[tuning::table_batch];
        for (index_t i = 0; i < count; ++i)
          found[i] = static_cast<table_slot>(own.map.home_of(keys, batch[i].key));
        for (index_t k = 0, end = try_homes(batch, count, found, unsure); k < end; ++k)
          found[unsure[k]] = static_cast<table_slot>(slot_of(unsure[k]));
        return serial::in_steps(
            count, [&](index_t i) { return index_t{found[i]}; }, use);
      }
    }
    serial::in_steps<Keys::is_word ? 8 : 1>(count, slot_of, use);
  }

  /// Replaces each key's home by the slot that is there, a register at a time. Lists the keys for
  /// which that may not be the answer, and returns how many.
  template <class Sought>
  index_t try_homes(const Sought* batch, index_t count, table_slot* homes,
                    std::uint32_t* unsure) const {
    return simd::with_avx512([=, own = *this](auto bytes) IMPEL_FLATTENED {
      using L = simd::lanes_for<table_slot, bytes>;
      constexpr int row_words = sizeof(Row) / 4;
      constexpr int sought_words = sizeof(Sought) / 4;
      const auto last = static_cast<int>(count - 1);
      index_t listed = 0;
      auto numbers = L::numbered();
      for (index_t i = 0; i < count; i += L::count, numbers = numbers + L::count) {
        const auto slot = L::gathered(own.map.slot_array, L::load_first(homes + i, count - i, 0));
        const auto row = (L::greatest(slot, 1) - 1) * row_words;
        const auto sought = L::least(numbers, last) * sought_words;
        unsigned same = L::every_lane;
        for (int word = 0; word < int{sizeof(batch->key)} / 4; ++word)
          same &= L::equal(L::gathered(own.rows, row + word), L::gathered(batch, sought + word));
        L::store(homes + i, slot);
        const unsigned is_sure = same | L::equal(slot, 0) | L::below(last, numbers);
        listed += simd::store_chosen<L>(unsure + listed, numbers, is_sure ^ L::every_lane);
      }
      return listed;
    });
  }

  /// Starts to bring the table into this core's cache, if `searches` would touch most of it.
  [[gnu::always_inline]] void fetch_for(index_t searches) const {
    if (size > searches) return;
    constexpr index_t row_step = larger<index_t>(1, tuning::line_bytes / index_t{sizeof(Row)});
    for (index_t i = 0; i < size; i += row_step) serial::fetch(rows, i);
    const auto last = lesser(static_cast<index_t>(map.mask()), 16 * size);
    for (index_t i = 0; i < last; i += tuning::line_bytes / index_t{sizeof(table_slot)})
      serial::fetch(map.slot_array, i);
  }
};

/// For some plain operators, each number `x` has a `before(x)` with `op(before(x), x) == x`. The
/// first row of a key can then be folded as the others are, with no branch.
template <class T, class Operator>
struct fold_start {
  using kind = operator_kind;
  static constexpr kind op = operator_kind_of<Operator, T>;
  static constexpr bool is_sum = op == kind::plus || op == kind::bit_xor;
  static constexpr bool exists =
      std::is_arithmetic_v<T> && (is_sum || op == kind::minimum || op == kind::maximum ||
                                  op == kind::bit_and || op == kind::bit_or);

  static T before(T value) { return is_sum ? static_cast<T>(-0.0) : value; }
};

/// Rows are pushed at the end, where they wait until `combine` folds each into the first with its
/// key. `Keys` is a stored_keys. `T` is no_view for rows without values.
template <class Keys, class T, class Operator>
class key_table : public raw_buffer<table_row<typename Keys::type, T>> {
 public:
  using row = table_row<typename Keys::type, T>;

  /// It never holds more than `most` rows, nor than fit `room`.
  key_table(const table_room<row>& room, index_t most, const Keys& keys, Operator& op)
      : raw_buffer<row>(room.rows),
        keys_(keys),
        op_(op),
        map_{room.slot_array},
        most_(lesser(most, room.size)),
        widest_(lesser(detail::bit_width(room.size * room.slots_per_row) - 1, 32)) {}

  const Keys& keys() const { return keys_; }
  built_table<row> built() const { return {map_, this->data_, groups_}; }

  /// How many rows have not been combined.
  index_t waiting() const { return this->size_ - groups_; }

  /// How many rows have been combined.
  index_t seen() const { return seen_; }

  /// The address differs from run to run, so no one can choose keys for the multiplier.
  void draw_multiplier() {
    const auto address = reinterpret_cast<std::uintptr_t>(map_.slot_array);
    map_.multiplier = detail::combine_hashes(map_.multiplier, address) | 1;
  }

  /// Moves up to tuning::table_batch rows here, and combines whenever that many would wait.
  void take_all(row* rows, index_t count) {
    if (waiting() + count > tuning::table_batch) combine();
    serial::push_rows(*this, count, [=](index_t k) -> row&& { return std::move(rows[k]); });
  }

  /// Folds in the order of the rows.
  void combine() {
    for (index_t first = groups_; first < this->size_; first += tuning::table_batch) {
      const index_t count = lesser(tuning::table_batch, this->size_ - first);
      make_room(count);
      take_batch(this->data_ + first, count);
    }
    raw_buffer<row>(this->data_ + groups_, this->size_ - groups_).clear();
    this->size_ = groups_;
  }

 private:
  index_t slot_count() const { return static_cast<index_t>(map_.mask()) + 1; }

  /// About as many probes as take the time of a rebuild.
  index_t rebuild_cost() const { return groups_ + slot_count() / 16 + 16; }

  void make_room(index_t coming) {
    const int bits = 64 - map_.shift;
    const index_t sparseness = slot_count() > tuning::first_slots ? 4 : 8;
    if (seen_ == 0) {
      rebuild(detail::bit_width(lesser(8 * most_, tuning::first_slots) - 1));
    } else if (bits < widest_ && lesser(groups_ + coming / 2, most_) * sparseness > slot_count()) {
      // The fewer keys have repeated, the more there are.
      const index_t likely = lesser(seen_ / (2 * (seen_ - groups_) + 1), index_t{64}) * seen_;
      const index_t keys = lesser(larger(likely, 2 * groups_), most_);
      rebuild(larger(bits + 1, detail::bit_width(4 * keys - 1)));
    }
  }

  [[gnu::noinline]] void rebuild(int bits) {
    map_.shift = 64 - lesser(bits, widest_);
    const slot_map map = map_;
    const row* const rows = this->data_;
    __builtin_memset(map.slot_array, 0,
                     static_cast<std::size_t>(slot_count()) * sizeof(table_slot));
    index_t probes = 0;
    for (index_t i = 0, end = groups_; i < end; ++i) {
      std::uint64_t place = map.home_of(keys_, rows[i].key);
      for (; map.slot_array[place] != 0 && !is_stray(rows[i], rows[map.slot_array[place] - 1]);
           ++probes)
        place = (place + 1) & map.mask();
      if (map.slot_array[place] == 0) map.slot_array[place] = static_cast<table_slot>(i + 1);
    }
    // Even if no hash parts the keys, rebuilding takes no longer than the probes in between.
    credit_ = rebuild_cost() + probes;
  }

  [[gnu::noinline]] void part_colliding_keys() {
    IMPEL_NOTE_PATH("new multiplier");
    draw_multiplier();
    map_.rehashes = has_twins_;
    rebuild(64 - map_.shift);
  }

  /// Whether a row that is not `other` has its hash and does not equal itself, as a NaN. Such a row
  /// needs no slot, and any number of them may have one hash.
  IMPEL_INLINE bool is_stray([[maybe_unused]] const row& one, [[maybe_unused]] const row& other) {
    if constexpr (!Keys::is_word) {
      if (one.key.hash != other.key.hash) return false;
      if (!keys_.same(one.key, one.key)) return true;
      has_twins_ = true;
    }
    return false;
  }

  IMPEL_INLINE void fold([[maybe_unused]] row& into, [[maybe_unused]] row& from) const {
    if constexpr (is_view<T>)
      serial::renew(into.value, serial::combine<T>(op_, into.value, from.value));
  }

  /// A batch's copy of the table's state, which stays in registers.
  struct cursor {
    slot_map map;
    std::uint64_t mask;
    index_t groups;
    index_t credit;
  };

  /// The place after one that holds another key.
  IMPEL_INLINE std::uint64_t next_place(cursor& at, std::uint64_t place,
                                        const typename Keys::type& key) {
    if (__builtin_expect(--at.credit >= 0, 1)) return (place + 1) & at.mask;
    groups_ = at.groups;
    part_colliding_keys();
    at.map = map_;
    at.credit = credit_;
    return at.map.home_of(keys_, key);
  }

  IMPEL_INLINE void take(cursor& at, row* rows, row& one) {
    for (std::uint64_t place = at.map.home_of(keys_, one.key);;) {
      const index_t slot = at.map.slot_array[place];
      if (__builtin_expect(slot == 0, 0)) {
        at.map.slot_array[place] = static_cast<table_slot>(at.groups + 1);
        break;
      }
      row& other = rows[slot - 1];
      if (__builtin_expect(keys_.same(other.key, one.key), 1)) return fold(other, one);
      if (is_stray(one, other)) break;
      place = next_place(at, place, one.key);
    }
    if (rows + at.groups != &one) serial::renew(rows[at.groups], static_cast<row&&>(one));
    ++at.groups;
  }

  /// The same with no branch on whether the key is new. It is first written as the next row, to
  /// which an empty slot leads.
  IMPEL_INLINE void take_evenly(cursor& at, row* rows, row one) {
    detail::construct(rows + at.groups, one);
    if constexpr (is_view<T>) rows[at.groups].value = fold_start<T, Operator>::before(one.value);
    for (std::uint64_t place = at.map.home_of(keys_, one.key);;) {
      const index_t slot = at.map.slot_array[place];
      const index_t is_new = serial::settled(slot == 0 ? -1 : 0);
      const index_t found = slot | ((at.groups + 1) & is_new);
      if (__builtin_expect(keys_.same(rows[found - 1].key, one.key), 1)) {
        at.map.slot_array[place] = static_cast<table_slot>(found);
        at.groups -= is_new;
        return fold(rows[found - 1], one);
      }
      place = next_place(at, place, one.key);
    }
  }

  [[gnu::noinline]] void take_batch(row* batch, index_t count) {
    row* const rows = this->data_;
    const index_t before = groups_;
    // What random keys would take.
    const index_t fair = (2 * count * (before + count) >> (64 - map_.shift)) + count / 32;
    cursor at{map_, map_.mask(), before, credit_ < rebuild_cost() ? credit_ + fair : credit_};
    row* const end = batch + count;
    if constexpr (Keys::is_word && (!is_view<T> || fold_start<T, Operator>::exists)) {
      if (meets_new_keys_) {
        for (; batch != end; ++batch) take_evenly(at, rows, *batch);
      }
    }
    for (; batch != end; ++batch) take(at, rows, *batch);
    meets_new_keys_ = 32 * (at.groups - before) > count;
    credit_ = at.credit;
    groups_ = at.groups;
    seen_ += count;
  }

  Keys keys_;
  Operator& op_;
  slot_map map_;
  index_t most_;
  /// The most bits of a slot's number.
  int widest_;
  index_t groups_ = 0;
  index_t seen_ = 0;
  /// How many more probes may miss before the hash is changed.
  index_t credit_ = 0;
  bool meets_new_keys_ = true;
  /// Whether two unequal keys have had one hash.
  bool has_twins_ = false;
};

}  // namespace detail::serial
IMPEL_NAMESPACE_END
