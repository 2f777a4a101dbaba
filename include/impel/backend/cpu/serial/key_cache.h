// Folds the rows of frequent keys on their way to a sort, a batch at a time.
//
// Numbers sort in vector registers faster than a full hash table takes them, so this is only a
// cache: a key has a few slots to try, and its rows pass through if others have taken those. No
// choice of keys can make it slow.
#pragma once

#include "../simd/compact.h"
#include "key_table.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// Up to tuning::table_batch rows, as two arrays. Keys are held as their bits.
template <class Word, class T>
struct row_batch {
  Word keys[tuning::table_batch];
  alignas(T) char value_bytes[tuning::table_batch * sizeof(T)];
  index_t size = 0;

  T* values() { return reinterpret_cast<T*>(value_bytes); }
};

/// `Word` is an unsigned integer, and `T` is no_view or fits a lane.
template <class Word, class T, class Operator>
class key_cache {
 public:
  using row = table_row<Word, T>;
  using batch = row_batch<Word, T>;

  /// `cached` and `order` are raw memory for 2^bits. If it `is_steady`, a key's rows either all
  /// stay here or all pass.
  key_cache(row* cached, std::uint32_t* order, int bits, Operator& op, bool is_steady)
      : slots_(cached), order_(order), bits_(bits), op_(op), is_steady_(is_steady) {}

  /// How many rows it has been given, and how many of those it has folded into others.
  index_t seen() const { return seen_; }
  index_t hits() const { return hits_; }

  /// Takes `n` rows, from 1 to tuning::table_batch, and puts in `left` those that it has no place
  /// for. They may lie there to begin with.
  void take(const void* keys, const T* values, index_t n, batch& left) {
    source from{static_cast<const char*>(keys), values};
    const index_t before = size_ + n;
    seen_ += n;
    if (size_ == 0) {
      start(from.row_at(0));
      from = {from.keys + sizeof(Word), values + (is_view<T> ? 1 : 0)};
      --n;
    }
    for (int round = 0; round < rounds; ++round) {
      left.size = take_round(from, n, round, left);
      const bool missed_many = 3 * left.size > n;
      // By now the frequent keys are in, and the rare ones would cost more than they save.
      is_closed_ |= round == 0 && missed_many && seen_ >> bits_ > 0;
      if (left.size == 0 || (missed_many && !is_steady_)) break;
      from = {reinterpret_cast<const char*>(left.keys), left.values()};
      n = left.size;
    }
    hits_ += before - size_ - left.size;
  }

  /// Calls `use(rows)` for batches of all that it holds.
  template <class Use>
  void drain(batch& rows, const Use& use) const {
    for (index_t first = 0; first < size_; first += rows.size) {
      rows.size = lesser(tuning::table_batch, size_ - first);
      for (index_t i = 0; i < rows.size; ++i) put(rows, i, slots_[order_[first + i]]);
      use(rows);
    }
  }

 private:
  static constexpr int rounds = 3;
  static constexpr int word_bits = 8 * sizeof(Word);
  /// A ticket has a row's slot over so many bits of its number in the batch.
  static constexpr int row_bits = 8;
  static_assert(tuning::table_batch <= 1 << row_bits);

  struct source {
    const char* keys;
    const T* values;

    Word key_at(index_t i) const {
      Word key = 0;
      __builtin_memcpy(&key, keys + i * index_t{sizeof(Word)}, sizeof(Word));
      return key;
    }

    row row_at(index_t i) const {
      if constexpr (is_view<T>) {
        return {key_at(i), values[i]};
      } else {
        return {key_at(i)};
      }
    }
  };

  /// Under the golden ratio, which comes first, neighbouring numbers do not collide: the cache is
  /// then an array of counters.
  static Word multiplier_for(int round) {
    constexpr std::uint64_t roots[] = {0x9e3779b97f4a7c15, 0x6a09e667f3bcc909, 0xbb67ae8584caa73b};
    return static_cast<Word>(roots[round] >> (64 - word_bits) | 1);
  }

  static void put(batch& rows, index_t i, row one) {
    rows.keys[i] = one.key;
    if constexpr (is_view<T>) detail::construct(rows.values() + i, one.value);
  }

  /// The first key marks the empty slots, so that none is reserved. It is real only in its own.
  void start(row first) {
    row* const cached = slots_;
    for (index_t i = 0, end = index_t{1} << bits_; i < end; ++i)
      detail::construct(cached + i, first);
    blank_ = first.key;
    order_[size_++] = static_cast<std::uint32_t>(blank_ * multiplier_for(0) >> (word_bits - bits_));
  }

  /// Lists tickets for the rows whose slots hold other keys, and returns how many. If they have
  /// values, it also lists the rest.
  index_t look_up(source from, index_t n, int round, Word* missed, Word* hit) const {
    return simd::with_registers([=, cached = slots_, multiplier = multiplier_for(round),
                                 shift = word_bits - bits_](auto bytes) IMPEL_FLATTENED {
      index_t misses = 0;
      index_t i = 0;
      if constexpr (bytes != 0) {
        using L = simd::lanes_for<Word, bytes>;
        using lane = std::make_signed_t<Word>;
        constexpr lane row_words = sizeof(row) / sizeof(Word);
        auto numbers = L::numbered();
        for (; i + L::count <= n; i += L::count, numbers = numbers + lane{L::count}) {
          const auto keys = L::load(from.keys + i * index_t{sizeof(Word)});
          const auto places = L::shifted_down(keys * static_cast<lane>(multiplier), shift);
          const unsigned found = L::equal(L::gathered(cached, places * row_words), keys);
          const auto tickets = places << row_bits | numbers;
          if constexpr (is_view<T>) simd::store_chosen<L>(hit + (i - misses), tickets, found);
          misses += simd::store_chosen<L>(missed + misses, tickets, found ^ L::every_lane);
        }
      }
      for (; i < n; ++i) {
        const Word key = from.key_at(i);
        const Word place = key * multiplier >> shift;
        hit[i - misses] = missed[misses] = place << row_bits | static_cast<Word>(i);
        misses += cached[place].key != key ? 1 : 0;
      }
      return misses;
    });
  }

  IMPEL_INLINE void fold(row& slot, T value) const {
    serial::renew(slot.value, serial::combine<T>(op_, slot.value, value));
  }

  [[gnu::noinline]] index_t take_round(source from, index_t n, int round, batch& rest) {
    constexpr Word row_mask = (1 << row_bits) - 1;
    Word missed[tuning::table_batch];
    Word hit[tuning::table_batch];
    const index_t misses = look_up(from, n, round, missed, hit);
    row* const cached = slots_;
    if constexpr (is_view<T>) {
      serial::in_steps(
          n - misses, [&](index_t k) { return hit[k]; },
          [&](index_t /*k*/, Word ticket) {
            fold(cached[ticket >> row_bits], from.values[ticket & row_mask]);
          });
    }
    if (is_closed_) {
      IMPEL_HOST_UNROLL
      for (index_t k = 0; k < misses; ++k)
        put(rest, k, from.row_at(static_cast<index_t>(missed[k] & row_mask)));
      return misses;
    }
    std::uint32_t* const order = order_;
    const Word blank = blank_;
    const std::uint32_t home = order[0];
    index_t size = size_;
    index_t left = 0;
    for (index_t k = 0; k < misses; ++k) {
      const row one = from.row_at(static_cast<index_t>(missed[k] & row_mask));
      const auto place = static_cast<std::uint32_t>(missed[k] >> row_bits);
      row& slot = cached[place];
      if (slot.key == one.key) {
        if constexpr (is_view<T>) fold(slot, one.value);
      } else if (slot.key == blank && place != home) {
        detail::construct(&slot, one);
        order[size++] = place;
      } else {
        put(rest, left++, one);
      }
    }
    size_ = size;
    return left;
  }

  row* slots_;
  /// The slots that are taken.
  std::uint32_t* order_;
  int bits_;
  Operator& op_;
  bool is_steady_;
  /// Whether it takes no more keys.
  bool is_closed_ = false;
  Word blank_ = 0;
  index_t seen_ = 0;
  index_t size_ = 0;
  index_t hits_ = 0;
};

}  // namespace detail::serial
IMPEL_NAMESPACE_END
