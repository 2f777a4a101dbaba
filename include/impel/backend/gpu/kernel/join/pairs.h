// join and join_count. One launch probes, takes places in the output and writes most pairs. Rows
// with many matches are listed, and a second launch shares their pairs out evenly.
#pragma once

#include "../../block/look_back.h"
#include "../../block/merge.h"
#include "probe.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// The waves' rows whose pairs are still to be written. That work is counted in pieces.
struct crowded_rows {
  static constexpr int piece_pairs = 1024;
  static constexpr int size_bits = 24;

  struct item {
    int first;
    index_t place;
    index_t pairs;
    index_t pieces_before;
  };

  /// The pieces above the items, so that one addition gives an item its place in both.
  index_t* totals;
  item* items;

  IMPEL_DEVICE static index_t size_in(index_t both) { return both & ((1 << size_bits) - 1); }
  IMPEL_DEVICE static index_t pieces_in(index_t both) { return both >> size_bits; }

  IMPEL_DEVICE IMPEL_INLINE void add(int first, index_t place, index_t pairs) const {
    const index_t before =
        gpu::add_atomically(totals, divide_up(pairs, piece_pairs) << size_bits | 1);
    items[size_in(before)] = {first, place, pairs, pieces_in(before)};
  }
};

/// For one whole wave, whose pairs start at `place`: writes `count` of them from `skipped` on, with
/// neighbouring lanes at neighbouring places.
template <class Probe, class Writer>
IMPEL_DEVICE IMPEL_INLINE void expand_matches(const Probe& probe,
                                              const typename Probe::extent& known,
                                              const Writer& write, int first,
                                              join_entry (&found)[Probe::per_lane], index_t place,
                                              index_t skipped, int count) {
  const auto within = [&](index_t pair) {
    return static_cast<int>(detail::larger<index_t>(0, detail::lesser<index_t>(count, pair)));
  };
  place += skipped;
  index_t done = -skipped;
  IMPEL_UNROLL_BY(1)
  for (int k = 0; k < Probe::per_lane && done < count; ++k, first += wave_size) {
    const join_entry entry = Probe::push(found, no_rows);
    const index_t matches = probe.table.rows_in(entry);
    const index_t end = done + gpu::sum_up_to_lane(matches);
    // Pair `i` has the row at `positions[source + i]`. The sum wraps around.
    auto source = static_cast<std::uint32_t>(matches - end);
    if (matches > 1) source += probe.table.starts[entry - several_rows];
    const int from = within(done);
    done = gpu::shuffle(end, wave_size - 1);
    const int to = within(done);
    IMPEL_UNROLL_BY(2)
    for (int row = from; row < to; row += wave_size) {
      const int i = row + lane_index();
      const int owner = gpu::first_lane_above(within(end), i);
      const join_entry theirs = gpu::shuffle(entry, owner);
      const std::uint32_t at = gpu::shuffle(source, owner) + static_cast<unsigned>(i);
      if (i < to)
        write(place + i, theirs < several_rows ? theirs : probe.table.positions[at],
              probe.position_of(known, first + owner));
    }
  }
}

template <class Probe, class Writer>
struct pairs_kernel {
  static constexpr int max_threads = Probe::threads;
  static constexpr int resident_blocks = Probe::resident_blocks;

  struct shared {
    index_t pairs[max_threads / smallest_wave];
    index_t places[max_threads / smallest_wave];
    int tile;
  };

  Probe probe;
  Writer write;
  index_t* count;
  crowded_rows crowded;
  /// Set if the tiles' pairs are to follow each other. Its first word counts the tiles taken.
  tile_states<index_t> chain;

  IMPEL_DEVICE void operator()(shared& block, tile_memory /*unused*/) const {
    const auto known = probe.measure();
    IMPEL_UNROLL_BY(1)
    for (int tile = next_tile(block, block_index()); tile < known.tiles;
         tile = next_tile(block, tile + block_count())) {
      const int first = Probe::first_row(tile);
      join_entry found[Probe::per_lane] = {};
      probe.look_up(known, first, found);

      bool has_several = false;
      index_t pairs = 0;
      IMPEL_UNROLL
      for (const join_entry entry : found) {
        has_several = has_several || (entry >= several_rows && entry != no_rows);
        pairs += count_lanes(gpu::ballot(entry != no_rows));
      }
      has_several = gpu::ballot(has_several) != 0;
      if (has_several) pairs = gpu::fold_wave(probe.count(found), add{});

      if (lane_index() == 0) block.pairs[wave_index()] = pairs;
      sync_block();
      if (wave_index() == 0) take_places(block, tile, tile + 1 == known.tiles);
      sync_block();
      const index_t place = block.places[wave_index()];

      if (!has_several) {
        write_single_matches(known, first, found, place);
      } else if (pairs <= tuning::join_matches_in_place * Probe::per_lane * wave_size) {
        gpu::expand_matches(probe, known, write, first, found, place, 0, static_cast<int>(pairs));
      } else if (lane_index() == 0) {
        crowded.add(first, place, pairs);
      }
    }
  }

  /// A tile of a chain waits for earlier ones, so those must have started.
  IMPEL_DEVICE IMPEL_INLINE int next_tile(shared& block, int unchained) const {
    if (!chain.words) return unchained;
    if (thread_index() == 0)
      block.tile = static_cast<int>(atomicAdd(reinterpret_cast<unsigned*>(chain.words), 1U));
    sync_block();
    return block.tile;
  }

  /// For one whole wave.
  IMPEL_DEVICE IMPEL_INLINE void take_places(shared& block, int tile, bool is_last) const {
    const int lane = lane_index();
    const bool is_wave = lane < max_threads / wave_size;
    const index_t mine = is_wave ? block.pairs[lane] : 0;
    const index_t up_to = gpu::sum_up_to_lane(mine);
    const index_t total = gpu::shuffle(up_to, wave_size - 1);
    index_t start = 0;
    if (!chain.words) {
      if (lane == 0 && total > 0) start = gpu::add_atomically(count, total);
    } else {
      if (tile > 0) {
        if (lane == 0) chain.publish(tile, chain.own_total, total);
        bare_optional<index_t> unused;
        start = chain.fold_before(tile, add{}, unused, false).value;
      } else if (lane == 0) {
        start = *count;
      }
      if (lane == 0) chain.publish(tile, chain.with_earlier, start + total);
      if (lane == 0 && is_last) *count = start + total;
    }
    start = gpu::shuffle(start, 0);
    if (is_wave) block.places[lane] = start + up_to - mine;
  }

  IMPEL_DEVICE IMPEL_INLINE void write_single_matches(const typename Probe::extent& known,
                                                      int first,
                                                      const join_entry (&found)[Probe::per_lane],
                                                      index_t place) const {
    IMPEL_UNROLL
    for (int k = 0; k < Probe::per_lane; ++k) {
      const lane_mask matched = gpu::ballot(found[k] != no_rows);
      if (found[k] != no_rows) {
        write(place + count_lanes(matched & lanes_below()), found[k],
              probe.position_of(known, first + k * wave_size + lane_index()));
      }
      place += count_lanes(matched);
    }
  }
};

/// Each wave takes an equal number of pieces, and looks their rows up again.
template <class Probe, class Writer>
struct crowded_pairs_kernel {
  static constexpr int max_threads = Probe::threads;
  static constexpr int resident_blocks = Probe::resident_blocks;
  using shared = no_shared;

  Probe probe;
  Writer write;
  crowded_rows crowded;

  IMPEL_DEVICE void operator()(shared& /*unused*/, tile_memory /*unused*/) const {
    constexpr int piece = crowded_rows::piece_pairs;
    constexpr int block_waves = max_threads / wave_size;
    const index_t pieces = crowded.pieces_in(*crowded.totals);
    const index_t each = divide_up(pieces, index_t{block_count()} * block_waves);
    index_t next = (index_t{block_index()} * block_waves + wave_index()) * each;
    const index_t end = lesser(pieces, next + each);
    if (next >= end) return;
    const auto known = probe.measure();
    index_t listed =
        gpu::first_where_by_wave(1, crowded.size_in(*crowded.totals),
                                 [&](index_t i) { return crowded.items[i].pieces_before > next; }) -
        1;
    IMPEL_UNROLL_BY(1)
    while (next < end) {
      const crowded_rows::item rows = crowded.items[listed];
      const index_t skipped = (next - rows.pieces_before) * piece;
      // Places within a stretch have 32 bits.
      const index_t count =
          lesser(rows.pairs - skipped, lesser<index_t>(end - next, 1 << 20) * piece);
      join_entry found[Probe::per_lane] = {};
      probe.look_up(known, rows.first, found);
      gpu::expand_matches(probe, known, write, rows.first, found, rows.place, skipped,
                          static_cast<int>(count));
      next += divide_up(count, piece);
      if (skipped + count == rows.pairs) ++listed;
    }
  }
};

struct count_pairs {
  template <class Probe>
  IMPEL_DEVICE IMPEL_INLINE index_t operator()(const Probe& probe,
                                               const typename Probe::extent& /*known*/,
                                               int /*first*/,
                                               const join_entry (&found)[Probe::per_lane]) const {
    return probe.count(found);
  }
};

/// What join_by_tables probes with.
class pair_prober {
 public:
  pair_prober(context& call, const join_limits& limits) : call_(call), limits_(limits) {}

  template <class Table, class Keys, class Writer>
  void probe(const Table& table, Keys keys, length n, [[maybe_unused]] Writer write,
             index_t* count) {
    using probe_t = table_probe<Table, Keys>;
    gpu::for_each_probe(call_, limits_, table, keys, n,
                        [&](const probe_t& probe, [[maybe_unused]] index_t start) {
                          if constexpr (is_view<Writer>) {
                            write.probe_start = start;
                            this->write_pairs(probe, write, count);
                          } else {
                            gpu::launch(call_, probe.shape(call_),
                                        probe_kernel<probe_t, count_pairs>{probe, {}, count});
                          }
                        });
  }

 private:
  template <class Probe, class Writer>
  void write_pairs(const Probe& probe, const Writer& write, index_t* count) {
    const bool is_chained = call_.is_deterministic();
    const index_t waves = probe.most_tiles() * (Probe::threads / smallest_wave);
    const scratch<crowded_rows::item, context> list(call_, waves);
    const zeroed_scratch zeros(
        call_, tile_states<index_t>::bytes_for(2 + (is_chained ? probe.most_tiles() : 0)));
    // The states leave two words spare.
    const crowded_rows crowded{zeros.as<index_t>() + 1, list.data()};
    const tile_states<index_t> chain{is_chained ? zeros.as<std::uint64_t>() : nullptr, false};
    gpu::launch(call_, probe.shape(call_),
                pairs_kernel<Probe, Writer>{probe, write, count, crowded, chain});
    gpu::launch(call_, {index_t{Probe::resident_blocks} * call_.multiprocessors(), Probe::threads},
                crowded_pairs_kernel<Probe, Writer>{probe, write, crowded});
  }

  context& call_;
  join_limits limits_;
};

template <class Left, class Right, class Rule, class Writer, class Sink>
void join_within(context& call, const join_limits& limits, Left left, length n, Right right,
                 length m, Rule rule, Writer write, Sink sink) {
  pair_prober prober(call, limits);
  detail::join_by_tables(call, prober, left, n, right, m, rule, write, sink, limits);
}

template <class Context, class Left, class Right, class Rule, class Sink,
          if_derived<Context, context> = 0>
void run_join_count(Context& call, Left left, length n, Right right, length m, Rule rule,
                    Sink sink) {
  gpu::join_within(call, {}, left, n, right, m, rule, no_view{}, sink);
}

template <class Context, class Left, class Right, class Rule, class LeftOut, class RightOut,
          class Sink, if_derived<Context, context> = 0>
void run_join(Context& call, Left left, length n, Right right, length m, Rule rule,
              LeftOut left_out, RightOut right_out, Sink sink) {
  gpu::join_within(call, {}, left, n, right, m, rule,
                   pair_writer<LeftOut, RightOut>{left_out, right_out, false}, sink);
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
