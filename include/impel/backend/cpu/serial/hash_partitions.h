// Splits rows by the hashes of their keys, so that each partition's table fits a cache.
//
// The input is cut into stripes, a few for each thread. A stripe gathers a chunk of rows in cache,
// sorts it by partition, and writes it out. A partition is one piece of every chunk, so the input
// is read once, and the rows of a key stay in order.
#pragma once

#include "../memory/streaming.h"
#include "key_table.h"
#include "lone_crew.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// Which partition a key's bits belong to.
struct partition_rule {
  /// There are 2 to this power, which is at least 1.
  int bits;
  /// Keys that differ only in so many low bits stay together.
  int low_bits = 0;
  /// 0 at first, and then drawn from keys that this did not spread.
  std::uint64_t seed = 0;

  /// Enough partitions to share out, and to keep tables of `bytes` in all within a cache.
  static partition_rule for_tables(index_t bytes, const crew_size& crew) {
    const index_t wanted = larger(bytes / tuning::partition_bytes, 4 * index_t{crew.planned});
    return {detail::bit_width(lesser(wanted, tuning::most_partitions) - 1)};
  }

  index_t count() const { return index_t{1} << bits; }

  /// At first the root of two, which spreads runs of numbers evenly.
  std::uint64_t multiplier() const { return (0x6a09e667f3bcc909 ^ detail::mix_bits(seed)) | 1; }

  auto function() const {
    return [by = multiplier(), low = low_bits, shift = 64 - bits](std::uint64_t key_bits) {
      return (key_bits >> low) * by >> shift;
    };
  }
};

/// `Row` is a table_row. All its scratch grows with `n`, so a workspace serves shorter ranges.
template <class Row>
class hash_partitions {
  static constexpr bool is_plain = is_plain_bytes<Row>;
  /// Other rows are constructed one after another, in an order that is found first.
  using sorted_t = std::conditional_t<is_plain, Row, std::uint32_t>;

 public:
  hash_partitions(cpu_context& c, index_t n, const crew_size& crew, const partition_rule& by)
      : rule_(by),
        size_(n),
        stripe_(
            larger(lesser(crew.grain, n), divide_up(larger<index_t>(n, 1), most_stripes(n, crew)))),
        stripes_(divide_up(n, stripe_)),
        room_(lesser(full_chunk + tuning::table_batch,
                     larger(lesser(crew.grain, n),
                            divide_up(larger<index_t>(n, 1), index_t{crew.planned})))),
        chunks_(stripe_ / full_chunk + 1),
        streams_(is_plain && serial::outgrow_caches<Row>(n)),
        rows_(c, n),
        offsets_(c, most_chunks(n, crew) * (by.count() + 1)),
        chunk_starts_(c, most_chunks(n, crew)),
        states_(c, most_stripes(n, crew)),
        starts_(c, (most_stripes(n, crew) + 1) * (by.count() + 1)),
        sorted_(c, streams_ || !is_plain ? crew.width * room_ : 0),
        counts_(c, crew.width * counts_apart()) {
    if (c.is_query()) return;
    for (; made_ < stripes_; ++made_) detail::construct(states_.data() + made_, stripe_rows(made_));
  }

  hash_partitions(const hash_partitions&) = delete;
  hash_partitions& operator=(const hash_partitions&) = delete;

  ~hash_partitions() {
    for (index_t s = 0; s < made_; ++s) detail::destroy(states_.data() + s);
  }

  const partition_rule& rule() const { return rule_; }
  index_t stripes() const { return stripes_; }
  index_t stripe_start(index_t stripe) const { return lesser(stripe * stripe_, size_); }

  /// The most rows of a chunk. All but a stripe's last must stand for `full_chunk` or more.
  index_t chunk_room() const { return room_; }

  /// Writes a stripe's next chunk. Unless it `bears_skew`, it refuses one with a crowded partition.
  template <class Keys>
  bool add(int worker, index_t stripe, Row* chunk, index_t n, bool bears_skew) const {
    const auto partition_at = [chunk, of = rule_.function()](index_t i) {
      return of(Keys::bits_of(chunk[i].key));
    };
    const index_t count = rule_.count();
    std::uint32_t* const places = counts_.data() + worker * counts_apart();
    __builtin_memset(places, 0, static_cast<std::size_t>(count + 1) * sizeof(std::uint32_t));
    serial::in_steps(n, partition_at, [=](index_t /*i*/, std::uint64_t p) { ++places[p]; });
    std::uint32_t largest = 0;
    for (index_t p = 0; p < count; ++p) largest = larger(largest, places[p]);
    if (!bears_skew && largest > larger(room_ / 32, 3 * room_ / count + 256)) return false;

    stripe_state& state = states_.data()[stripe];
    std::uint32_t* const offsets = offsets_of(stripe, 0) + state.chunks;
    std::uint32_t start = 0;
    for (index_t p = 0; p <= count; ++p) {
      offsets[p * chunks_] = start;
      start += std::exchange(places[p], start);
    }
    Row* const home = state.rows.data() + state.rows.size();
    chunk_starts_.data()[stripe * chunks_ + state.chunks++] = home - rows_.data();
    if constexpr (is_plain) {
      Row* const sorted = streams_ ? sorted_.data() + worker * room_ : home;
      serial::in_steps(
          n, partition_at, [=](index_t /*i*/, std::uint64_t& found) { found = places[found]++; },
          [=](index_t i, std::uint64_t place) {
            const auto next = reinterpret_cast<std::uintptr_t>(sorted + place) + tuning::line_bytes;
            serial::expect_store(reinterpret_cast<const void*>(next));
            detail::construct(sorted + place, chunk[i]);
          });
      if (streams_) serial::stream_copy(home, sorted, n * index_t{sizeof(Row)});
      state.rows.adopt(n);
    } else {
      std::uint32_t* const order = sorted_.data() + worker * room_;
      for (std::uint32_t i = 0; i < n; ++i) order[places[partition_at(i)]++] = i;
      for (index_t i = 0; i < n; ++i) state.rows.push(static_cast<Row&&>(chunk[order[i]]));
    }
    return true;
  }

  /// Follows a stripe's last chunk.
  void close(index_t stripe) const {
    const index_t chunks = states_.data()[stripe].chunks;
    for (index_t p = 0; p <= rule_.count(); ++p) {
      const std::uint32_t* const offsets = offsets_of(stripe, p);
      index_t sum = 0;
      for (index_t k = 0; k < chunks; ++k) sum += offsets[k];
      starts_of(stripe + 1)[p] = sum;
    }
  }

  /// Ends a stripe whose chunk was refused.
  template <class Keys>
  void give_up(index_t stripe, const Row* chunk, index_t n) const {
    std::uint64_t digest = 0;
    for (index_t i = 0; i < n; ++i) {
      const std::uint64_t bits = Keys::bits_of(chunk[i].key);
      digest += serial::folded_product(detail::mix_bits(bits), detail::mix_bits(~bits));
    }
    states_.data()[stripe].digest = digest | 1;
  }

  /// Follows the last stripe. If any gave up, it drops all rows, changes the rule, and returns
  /// false.
  bool settle() {
    std::uint64_t seed = 0;
    for (index_t s = 0; s < stripes_; ++s) {
      if (const std::uint64_t digest = states_.data()[s].digest)
        seed = detail::combine_hashes(seed, digest) | 1;
    }
    if (seed != 0) {
      IMPEL_NOTE_PATH("new partition rule");
      rule_.seed = seed;
      for (index_t s = 0; s < stripes_; ++s) states_.data()[s].clear();
      return false;
    }
    index_t* const starts = starts_of(0);
    const index_t count = rule_.count();
    for (index_t p = 0; p <= count; ++p) starts[p] = 0;
    for (index_t s = 0; s < stripes_; ++s) {
      const index_t* const own = starts_of(s + 1);
      for (index_t p = 0; p <= count; ++p) starts[p] += own[p];
    }
    return true;
  }

  /// How many rows the earlier partitions have.
  index_t start_of(index_t partition) const { return starts_of(0)[partition]; }
  index_t size_of(index_t partition) const { return start_of(partition + 1) - start_of(partition); }

  /// Where a chunk's rows lie. If every row of the input was added, they came from that position.
  Row* rows_at(index_t chunk_start) const { return rows_.data() + chunk_start; }

  /// Calls `visit(rows, count, chunk_start)` for the rows of the partitions [first, last), up to
  /// tuning::table_batch at a time. It skips the first `skipped` of them, and stops after `most`.
  template <class Visit>
  void visit(index_t first, index_t last, index_t skipped, index_t most, const Visit& visit) const {
    struct piece {
      Row* rows;
      index_t size;
      index_t chunk_start;
    };
    constexpr index_t lag = 4;
    piece waiting[lag];
    index_t listed = 0;
    index_t done = 0;
    for (index_t s = 0, k = 0;;) {
      while (listed < done + lag && s < stripes_ && most > 0) {
        if (k == states_.data()[s].chunks) {
          ++s;
          k = 0;
          serial::fetch(offsets_.data(), ((s + 1) * (rule_.count() + 1) + first) * chunks_);
          serial::fetch(offsets_.data(), ((s + 1) * (rule_.count() + 1) + last) * chunks_);
          continue;
        }
        const index_t chunk_start = chunk_starts_.data()[s * chunks_ + k];
        const index_t end = offsets_of(s, last)[k];
        const index_t passed = lesser(skipped, end - offsets_of(s, first)[k]);
        const index_t from = offsets_of(s, first)[k++] + passed;
        const piece next{rows_at(chunk_start) + from, lesser(end - from, most), chunk_start};
        skipped -= passed;
        most -= next.size;
        if (next.size == 0) continue;
        waiting[listed++ % lag] = next;
        const index_t bytes = lesser(next.size * index_t{sizeof(Row)}, tuning::prefetch_bytes);
        for (index_t i = 0; i < bytes + tuning::line_bytes; i += tuning::line_bytes)
          serial::fetch(reinterpret_cast<const char*>(next.rows), lesser(i, bytes - 1));
      }
      if (done == listed) return;
      const piece next = waiting[done++ % lag];
      for (index_t i = 0; i < next.size; i += tuning::table_batch)
        visit(next.rows + i, lesser(tuning::table_batch, next.size - i), next.chunk_start);
    }
  }

 private:
  static constexpr index_t full_chunk = cached_table_rows<Row>;

  struct alignas(tuning::apart_bytes) stripe_state {
    explicit stripe_state(Row* memory) : rows(memory) {}

    void clear() {
      rows.clear();
      chunks = 0;
      digest = 0;
    }

    raw_buffer<Row> rows;
    index_t chunks = 0;
    /// Not 0 once the stripe has given up.
    std::uint64_t digest = 0;
  };

  static index_t most_stripes(index_t n, const crew_size& crew) {
    if (crew.planned == 1) return 1;
    return crew.planned * lesser<index_t>(n / crew.planned / tuning::long_stripe + 1, 4);
  }

  static index_t most_chunks(index_t n, const crew_size& crew) {
    return 2 * (n / full_chunk + 1) + most_stripes(n, crew);
  }

  index_t counts_apart() const { return rule_.count() + index_t{tuning::apart_bytes}; }
  Row* stripe_rows(index_t stripe) const { return rows_.data() + stripe_start(stripe); }
  index_t* starts_of(index_t row) const { return starts_.data() + row * (rule_.count() + 1); }

  /// Where a partition starts in each of a stripe's chunks.
  std::uint32_t* offsets_of(index_t stripe, index_t partition) const {
    return offsets_.data() + (stripe * (rule_.count() + 1) + partition) * chunks_;
  }

  partition_rule rule_;
  index_t size_;
  index_t stripe_;
  index_t stripes_;
  index_t room_;
  /// The most chunks of a stripe.
  index_t chunks_;
  bool streams_;
  index_t made_ = 0;
  scratch<Row, cpu_context> rows_;
  scratch<std::uint32_t, cpu_context> offsets_;
  scratch<index_t, cpu_context> chunk_starts_;
  scratch<stripe_state, cpu_context> states_;
  /// The partitions' starts, and then each stripe's share of them.
  scratch<index_t, cpu_context> starts_;
  scratch<sorted_t, cpu_context> sorted_;
  scratch<std::uint32_t, cpu_context> counts_;
};

/// Partitions every row, as it is, under the rule that `parts` has. `reader()(rows, first, count)`
/// pushes them. Each chunk lies where its rows lay, and all but a stripe's last fill their room.
template <class Keys, class Crew, class Row, class Reader>
void copy_to_partitions(cpu_context& c, const Crew& crew, hash_partitions<Row>& parts,
                        const Reader& reader) {
  const index_t room = parts.chunk_room();
  const scratch<Row, cpu_context> memory(c, crew.width * room);
  if (c.is_query()) return;
  crew.share(parts.stripes(), [&](int worker, index_t stripe) {
    const auto read = reader();
    for (index_t i = parts.stripe_start(stripe), end = parts.stripe_start(stripe + 1); i < end;) {
      raw_buffer<Row> chunk(memory.data() + worker * room);
      for (const index_t last = lesser(i + room, end); i < last;) {
        const index_t count = lesser(tuning::table_batch, last - i);
        read(chunk, std::exchange(i, i + count), count);
      }
      parts.template add<Keys>(worker, stripe, chunk.data(), chunk.size(), true);
    }
    parts.close(stripe);
  });
  parts.settle();
}

/// In which chunks the rows of a key may be folded before they are partitioned.
enum class early_folds { none, in_first_chunk, wherever_they_pay };

/// Fills a stripe, or gives it up. The first rows of each chunk are a sample: the table goes on
/// only while keys repeat often enough to save what it costs.
template <class Table, class Keys, class Operator, class Read, class Row = typename Table::row>
void fill_stripe(const hash_partitions<Row>& parts, int worker, index_t stripe,
                 const table_room<Row>& room, const Keys& keys, Operator& op, early_folds folds,
                 const Read& read) {
  const index_t start = parts.stripe_start(stripe);
  const index_t end = parts.stripe_start(stripe + 1);
  for (index_t i = start; i < end;) {
    Table table(room, parts.chunk_room(), keys, op);
    const bool may_fold =
        folds == early_folds::wherever_they_pay || (folds != early_folds::none && i == start);
    // Rows that are drawn from more keys than this would hardly be fewer once combined.
    const index_t worth = lesser(parts.chunk_room() * 6 / 5, (end - i) * 2 / 5);
    const index_t sample = index_t{8} << detail::bit_width(worth) / 2;
    for (bool pays = may_fold; i < end;) {
      const index_t count = lesser(tuning::table_batch, end - i);
      if (table.size() + count > parts.chunk_room()) break;
      read(table, std::exchange(i, i + count), count);
      if (!pays) continue;
      table.combine();
      const index_t seen = table.seen();
      pays = seen < sample || table.size() * (2 * worth + seen) <= 2 * worth * seen;
    }
    const auto add = [&](bool bears_skew) {
      return parts.template add<Keys>(worker, stripe, table.data(), table.size(), bears_skew);
    };
    const bool is_last_rule = parts.rule().seed != 0;
    const bool can_thin = may_fold && table.waiting() > 0;
    if (add(is_last_rule && !can_thin)) continue;
    if (can_thin) {
      IMPEL_NOTE_PATH("hidden frequent key");
      table.combine();
      if (add(is_last_rule)) continue;
    }
    return parts.template give_up<Keys>(stripe, table.data(), table.size());
  }
  parts.close(stripe);
}

/// Partitions the rows that `reader()(table, first, count)` pushes. `keys_for(seed)` makes a
/// stored_keys. Both are called on the thread that will use the result.
template <class T, class Crew, class Row, class KeysFor, class Operator, class Reader>
void fill_partitions(cpu_context& c, const Crew& crew, hash_partitions<Row>& parts,
                     const KeysFor& keys_for, Operator& op, early_folds folds,
                     const Reader& reader) {
  const index_t room = table_room<Row>::ample_for(parts.chunk_room());
  const table_scratch<Row> memory(c, crew.width * room);
  if (c.is_query()) return;
  IMPEL_NOTE_PATH("hash partitions");
  do {
    crew.share(parts.stripes(), [&](int worker, index_t stripe) {
      const auto keys = keys_for(parts.rule().seed);
      serial::fill_stripe<key_table<plain_t<decltype(keys)>, T, Operator>>(
          parts, worker, stripe, memory.get().part(worker * room, room), keys, op, folds, reader());
    });
  } while (!parts.settle());
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
