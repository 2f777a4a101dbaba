// Builds a join's table with a sort and a scan, so that repeated keys cost no more than others.
#pragma once

#include "join_table.h"
#include "segments.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Where a join changes its ways. Tests make these small.
struct join_limits {
  /// A longer build side is joined a batch at a time. Entries have room for no more.
  index_t table_rows = index_t{1} << 30;
  /// A hashed table of fewer rows stays in a cache.
  index_t least_sorted_rows = index_t{1} << 21;
  /// A GPU probes in batches, within which positions have 32 bits and scratch is bounded.
  index_t probe_rows = index_t{1} << 28;
  /// Scattered reads of a larger table cost more than a sort of the probe side.
  index_t most_hashed_rows = index_t{1} << 25;
};

/// The buckets at which searches start, for so many distinct keys to fill half.
template <class Code>
IMPEL_HOST_DEVICE constexpr index_t join_homes_for(index_t groups) {
  return 2 * groups / join_bucket<Code>::size + 1;
}

/// All the buckets: keys that crowd the last home run on, and an empty bucket ends every search.
template <class Code>
IMPEL_HOST_DEVICE constexpr index_t join_buckets_for(index_t groups) {
  return detail::join_homes_for<Code>(groups) + groups / join_bucket<Code>::size + 2;
}

template <class Code>
inline constexpr index_t entries_per_bucket = sizeof(join_bucket<Code>) / sizeof(join_entry);

/// The rises and the falls among a sample of the probe side, whose places `seed` chooses.
template <class Key, class Probe>
struct sample_order {
  static constexpr index_t size = 1024;
  Probe probe;
  length rows;
  std::uint64_t seed;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE position_pair operator()(index_t i) const {
    const index_t stride = rows.get() / size;
    if (stride < 1 || i == 0) return {0, 0};
    const auto draw = [&](index_t turn) {
      const std::uint64_t bits = detail::mix_bits(seed + static_cast<std::uint64_t>(turn));
      return static_cast<index_t>(bits >> 1) % stride;
    };
    // Some steps are short, since the order must hold both near and far.
    const index_t last = i * stride + draw(i);
    const auto later = detail::key_word<Key>(probe[last]);
    const auto earlier =
        detail::key_word<Key>(probe[last - 1 - (draw(-i) >> (i % 4 == 0 ? 8 : 0))]);
    return {earlier < later ? 1 : 0, later < earlier ? 1 : 0};
  }
};

struct judge_order {
  join_layout* layout;

  IMPEL_HOST_DEVICE void operator()(position_pair steps) const {
    const bool is_orderly =
        64 * lesser(steps.first, steps.second) < larger(steps.first, steps.second);
    *layout = is_orderly ? join_layout::sorted : join_layout::hashed;
  }
};

template <class Code>
struct word_range {
  Code least;
  Code greatest;
  bool has_fall;
};

template <class Key, class Keys>
struct range_of_one {
  Keys keys;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE word_range<key_word_t<Key>> operator()(index_t i) const {
    const auto word = detail::key_word<Key>(keys[i]);
    return {word, word, word < detail::key_word<Key>(keys[i > 0 ? i - 1 : 0])};
  }
};

struct range_of_both {
  template <class Code>
  IMPEL_HOST_DEVICE IMPEL_INLINE word_range<Code> operator()(word_range<Code> a,
                                                             word_range<Code> b) const {
    return {detail::lesser(a.least, b.least), detail::larger(a.greatest, b.greatest),
            a.has_fall || b.has_fall};
  }
};

/// Chooses a direct table if that needs no more than `room` entries.
template <class Code>
struct choose_join_layout {
  join_plan<Code>* plan;
  length rows;
  std::uint32_t room;
  index_t most_hashed;
  /// Whether the plan has the layout that suits the probe side.
  bool is_sampled;

  IMPEL_HOST_DEVICE void operator()(word_range<Code> words) const {
    // No rows have a span of 1.
    const Code span = words.greatest - words.least;
    join_layout layout = is_sampled ? plan->layout : join_layout::hashed;
    if (rows.get() > most_hashed) layout = join_layout::sorted;
    if (span < room) layout = join_layout::direct;
    const index_t unsorted = words.has_fall || layout == join_layout::hashed ? rows.get() : 0;
    *plan = {0, unsorted, 0, 0, words.least, static_cast<std::uint32_t>(span + 1), layout};
  }
};

/// Takes the number of groups.
template <class Code>
struct finish_join_plan {
  join_plan<Code>* plan;
  std::uint32_t* starts;
  length rows;
  bool has_layout;

  IMPEL_HOST_DEVICE void operator()(index_t groups) const {
    starts[groups] = static_cast<std::uint32_t>(rows.get());
    if (has_layout && plan->layout != join_layout::hashed) {
      plan->groups = groups;
      plan->cleared = plan->layout == join_layout::direct ? plan->homes : 0;
    } else {
      // Each group empties the slots before its own, if there are any groups.
      *plan = {groups,
               0,
               groups,
               groups > 0 ? 0 : entries_per_bucket<Code>,
               0,
               static_cast<std::uint32_t>(detail::join_homes_for<Code>(groups)),
               join_layout::hashed};
    }
  }
};

struct narrow_position {
  IMPEL_HOST_DEVICE std::uint32_t operator()(index_t i) const {
    return static_cast<std::uint32_t>(i);
  }
};

template <class Table, class Keys>
struct encode_row {
  Table table;
  Keys keys;
  typename Table::code* codes;
  std::uint32_t* positions;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE void operator()(index_t i) const {
    codes[i] = table.code_of(*table.shape, keys[i]);
    positions[i] = static_cast<std::uint32_t>(i);
  }
};

/// Among the rows that share a code, gives those with equal keys one leader.
template <class Table>
struct find_key_leader {
  Table table;
  std::uint32_t* leaders;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void operator()(index_t run, index_t rank, index_t place) const {
    const std::uint32_t start = table.starts[run];
    const std::uint32_t size = table.starts[run + 1] - start;
    std::uint32_t other = 0;
    if (rank != 0) {
      auto&& mine = table.keys[table.positions[place]];
      // The walk is scattered, so a common key is met early wherever its rows lie.
      std::uint32_t mask = 1;
      while (mask < size - 1) mask = 2 * mask + 1;
      const auto stride = static_cast<std::uint32_t>(std::uint64_t{mask} * 0x9e3779b9U >> 32) | 1;
      if (!table.rule.equal(mine, mine)) other = static_cast<std::uint32_t>(rank);
      while (other != rank &&
             (other >= size || !table.rule.equal(table.keys[table.positions[start + other]], mine)))
        other = (other + stride) & mask;
    }
    leaders[place] = start + other;
  }
};

/// How far past its own number a group's slot lies, if no earlier group is in its way.
template <class Table>
struct least_shift {
  Table table;
  const typename Table::code* codes;

  IMPEL_HOST_DEVICE IMPEL_INLINE std::uint32_t operator()(index_t group) const {
    const index_t home = Table::home_of(*table.shape, codes[table.starts[group]]);
    return static_cast<std::uint32_t>(larger<index_t>(0, home * Table::bucket::size - group));
  }
};

/// Writes a group's slot, and empties those between it and the group before.
template <class Table>
struct place_group {
  Table table;
  const typename Table::code* codes;
  const std::uint32_t* shifts;

  IMPEL_HOST_DEVICE IMPEL_INLINE void operator()(index_t group) const {
    using code = typename Table::code;
    const join_plan<code> plan = *table.shape;
    const std::uint32_t start = table.starts[group];
    const join_slot<code> slot{codes[start], table.starts[group + 1] == start + 1
                                                 ? table.positions[start]
                                                 : several_rows + static_cast<join_entry>(group)};
    if (plan.layout == join_layout::direct) {
      table.direct_entries()[slot.code] = slot.entry;
      return;
    }
    if (plan.layout == join_layout::sorted) {
      table.slot_array()[group] = slot;
      return;
    }
    const index_t own = group + shifts[group];
    // The last group also empties the rest, and one bucket that ends every search.
    constexpr index_t size = Table::bucket::size;
    const bool is_last = group + 1 == plan.groups;
    const index_t end =
        is_last ? larger<index_t>(plan.homes, (own + 1) / size + 1) * size : own + 1;
    for (index_t i = group > 0 ? group + shifts[group - 1] : 0; i < end; ++i)
      table.slot_array()[i] = i == own ? slot : join_slot<code>{~code{0}, no_rows};
  }
};

IMPEL_KERNELS_BEGIN

/// The sink gets the word_range of `keys[0..n)`.
IMPEL_ANY_SIDE
template <class Key, class Context, class Keys, class Sink>
IMPEL_HOST_DEVICE void measure_words(Context& c, Keys keys, length n, Sink sink) {
  using word = key_word_t<Key>;
  run_reduce(c, detail::map_view(range_of_one<Key, Keys>{keys}, indices{}), n,
             word_range<word>{~word{0}, 0, false}, range_of_both{}, sink);
}

/// Owns the scratch of a table for any batch of a build side.
template <class Keys, class Rule, class Context>
class join_builder {
 public:
  using table = join_table<Keys, Rule>;
  using code = typename table::code;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE join_builder(Context& context, index_t rows, const join_limits& limits)
      : context_(context),
        limits_(limits),
        most_(lesser(rows, limits.table_rows)),
        most_hashed_(Rule::by_word ? lesser(most_, limits.most_hashed_rows) : most_),
        room_(
            larger(detail::join_buckets_for<code>(most_hashed_), most_ / table::bucket::size + 1)),
        plan_(context, 1),
        buckets_(context, room_),
        starts_(context, most_ + 1),
        positions_(context, most_),
        codes_(context, most_),
        spare_(context, most_hashed_) {}

  /// The table of `keys[0..n)`, which is to meet `probe[0..m)`. It is good until the next.
  IMPEL_ANY_SIDE
  template <class Probe>
  IMPEL_HOST_DEVICE table build(Keys keys, length n, [[maybe_unused]] Probe probe,
                                [[maybe_unused]] length m, Rule rule) {
    // Nobody can choose keys that collide under a seed that changes from run to run, as a stack's
    // address does. No result depends on it, nor any order that is promised.
    const std::uint64_t seed = detail::mix_bits(reinterpret_cast<std::uintptr_t>(this));
    const table made{
        keys, n, rule, seed, plan_.data(), buckets_.data(), starts_.data(), positions_.data()};
    const length groups(n.bound, &made.shape->groups);

    const index_t words = room_ * entries_per_bucket<code>;
    length unsorted = n;
    if constexpr (Rule::by_word) {
      using key = typename Rule::key;
      // Hashing would scatter orderly probes, which matters unless each key has many of them.
      const bool is_sampled = n.bound >= limits_.least_sorted_rows && n.bound >= m.bound / 8;
      if (is_sampled) {
        const sample_order<key, Probe> sample{probe, m, seed};
        run_reduce(context_, detail::map_view(sample, indices{}), index_t{sample.size},
                   position_pair{0, 0}, add_position_pairs{}, judge_order{&made.shape->layout});
      }
      const auto room = static_cast<std::uint32_t>(lesser<index_t>(words, no_rows));
      detail::measure_words<key>(
          context_, keys, n,
          choose_join_layout<code>{made.shape, n, room, most_hashed_, is_sampled});
      unsorted.actual = &made.shape->unsorted;
    }
    run_bulk(context_, indices{}, n,
             encode_row<table, Keys>{made, keys, codes_.data(), made.positions});
    run_radix_sort(context_, codes_.data(), made.positions, unsorted, false);
    find_groups(made, codes_.data(), n);
    if constexpr (!Rule::by_word) {
      run_segmented_bulk(context_, segment_list<const std::uint32_t*>{made.starts, groups},
                         find_key_leader<table>{made, spare_.data()});
      run_radix_sort(context_, spare_.data(), made.positions, n, false);
      find_groups(made, spare_.data(), n);
    }
    run_copy(context_, repeated<join_entry>{no_rows}, length(words, &made.shape->cleared),
             made.direct_entries());
    // A group takes the first free slot from its home on, so its shift is the greatest so far.
    run_scan(context_, detail::map_view(least_shift<table>{made, codes_.data()}, indices{}),
             length(most_hashed_, &made.shape->hashed), spare_.data(), unseeded<std::uint32_t>{},
             maximum<std::uint32_t>{});
    run_bulk(context_, indices{}, groups, place_group<table>{made, codes_.data(), spare_.data()});
    return made;
  }

 private:
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void find_groups(const table& made, const code* labels, length n) {
    run_select(context_, detail::map_view(narrow_position{}, indices{}), n,
               keep_run_heads<equal_to<code>, const code*>{{}, labels}, made.starts, no_view{},
               finish_join_plan<code>{made.shape, made.starts, n, Rule::by_word});
  }

  Context& context_;
  join_limits limits_;
  index_t most_;
  index_t most_hashed_;
  /// In buckets.
  index_t room_;
  scratch<join_plan<code>, Context> plan_;
  scratch<join_bucket<code>, Context> buckets_;
  scratch<std::uint32_t, Context> starts_;
  scratch<std::uint32_t, Context> positions_;
  scratch<code, Context> codes_;
  /// The rows' leaders, and then the groups' shifts.
  scratch<std::uint32_t, Context> spare_;
};

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
