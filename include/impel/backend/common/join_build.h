// Builds a join's table with a sort and a scan, so that repeated keys cost no more than others.
#pragma once

#include "join_table.h"
#include "segments.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

inline constexpr index_t join_load_percent = 50;

/// The buckets at which searches start, for so many distinct keys.
template <class Code>
IMPEL_HOST_DEVICE constexpr index_t join_homes_for(index_t groups) {
  return groups * 100 / (join_load_percent * join_bucket<Code>::size) + 1;
}

/// All the buckets: keys that crowd the last home run on, and an empty bucket ends every search.
template <class Code>
IMPEL_HOST_DEVICE constexpr index_t join_buckets_for(index_t groups) {
  return detail::join_homes_for<Code>(groups) + groups / join_bucket<Code>::size + 1;
}

template <class Code>
inline constexpr index_t entries_per_bucket = sizeof(join_bucket<Code>) / sizeof(join_entry);

template <class Code>
struct word_range {
  Code least;
  Code greatest;
};

template <class Key>
struct range_of_one {
  IMPEL_HOST_DEVICE IMPEL_INLINE word_range<key_word_t<Key>> operator()(const Key& key) const {
    return {detail::key_word(key), detail::key_word(key)};
  }
};

struct range_of_both {
  template <class Code>
  IMPEL_HOST_DEVICE IMPEL_INLINE word_range<Code> operator()(word_range<Code> a,
                                                             word_range<Code> b) const {
    return {detail::lesser(a.least, b.least), detail::larger(a.greatest, b.greatest)};
  }
};

/// Chooses an array of entries if the keys' range needs no more than `room` of them.
template <class Code>
struct choose_join_layout {
  join_plan<Code>* plan;
  std::uint32_t room;

  IMPEL_HOST_DEVICE void operator()(word_range<Code> words) const {
    const Code span = words.greatest - words.least;
    *plan = {0, 0, words.least, span < room, static_cast<std::uint32_t>(span + 1)};
  }
};

/// Takes the number of groups.
template <class Code>
struct finish_join_plan {
  join_plan<Code>* plan;
  std::uint32_t* starts;
  length rows;
  bool may_be_direct;

  IMPEL_HOST_DEVICE void operator()(index_t groups) const {
    starts[groups] = static_cast<std::uint32_t>(rows.get());
    if (may_be_direct && plan->is_direct) {
      plan->groups = groups;
      plan->words = plan->homes;
    } else {
      *plan = {groups, detail::join_buckets_for<Code>(groups) * entries_per_bucket<Code>, 0, false,
               static_cast<std::uint32_t>(detail::join_homes_for<Code>(groups))};
    }
  }
};

struct narrow_position {
  IMPEL_HOST_DEVICE std::uint32_t operator()(index_t i) const {
    return static_cast<std::uint32_t>(i);
  }
};

template <class Table>
struct encode_row {
  Table table;
  typename Table::code* codes;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE void operator()(index_t i) const {
    codes[i] = table.code_of(*table.shape, table.keys[i]);
    table.positions[i] = static_cast<std::uint32_t>(i);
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

  IMPEL_HOST_DEVICE IMPEL_INLINE index_t operator()(index_t group) const {
    const index_t home = Table::home_of(*table.shape, codes[table.starts[group]]);
    return home * Table::bucket::size - group;
  }
};

/// An output view, which takes each group's shift and writes its slot.
template <class Table>
struct placing_groups {
  struct reference {
    const placing_groups* view;
    index_t group;

    // NOLINTNEXTLINE(misc-unconventional-assign-operator): a proxy for a place.
    IMPEL_HOST_DEVICE IMPEL_INLINE void operator=(index_t shift) const {
      const Table& into = view->table;
      const std::uint32_t start = into.starts[group];
      const join_entry entry = into.starts[group + 1] == start + 1
                                   ? into.positions[start]
                                   : several_rows + static_cast<join_entry>(group);
      if (into.shape->is_direct) {
        into.direct_entries()[view->codes[start]] = entry;
      } else {
        into.slots()[group + shift] = {view->codes[start], entry};
      }
    }
  };

  using value_type = index_t;
  Table table;
  const typename Table::code* codes;
  index_t first = 0;

  IMPEL_HOST_DEVICE reference operator[](index_t i) const { return {this, first + i}; }
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE placing_groups operator+(index_t i) const { return {table, codes, first + i}; }
};

IMPEL_KERNELS_BEGIN

/// Owns the scratch of a table of up to `most` rows, which is at most `most_table_rows`.
template <class Keys, class Rule, class Context>
class join_builder {
 public:
  using table = join_table<Keys, Rule>;
  using code = typename table::code;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE join_builder(Context& context, index_t most)
      : context_(context),
        words_(detail::join_buckets_for<code>(most) * entries_per_bucket<code>),
        plan_(context, 1),
        buckets_(context, detail::join_buckets_for<code>(most)),
        starts_(context, most + 1),
        positions_(context, most),
        codes_(context, most),
        leaders_(context, Rule::by_word ? 0 : most) {}

  /// The table of `keys[0..n)`, which is good until the next one is built.
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE table build(Keys keys, length n, Rule rule) {
    // Nobody can choose keys that collide under a seed that changes from run to run, as a stack's
    // address does. No result depends on it, nor any order that is promised.
    const std::uint64_t seed = detail::mix_bits(reinterpret_cast<std::uintptr_t>(this));
    const table made{
        keys, rule, seed, plan_.data(), buckets_.data(), starts_.data(), positions_.data()};
    const length groups(n.bound, &made.shape->groups);

    if constexpr (Rule::by_word) {
      const auto room = static_cast<std::uint32_t>(lesser<index_t>(words_, no_rows));
      run_reduce(context_, detail::map_view(range_of_one<typename Rule::key>{}, keys), n,
                 word_range<code>{~code{0}, 0}, range_of_both{},
                 choose_join_layout<code>{made.shape, room});
    }
    run_bulk(context_, indices{}, n, encode_row<table>{made, codes_.data()});
    run_radix_sort(context_, codes_.data(), made.positions, n, false);
    find_groups(made, codes_.data(), n);
    if constexpr (!Rule::by_word) {
      run_segmented_bulk(context_, segment_list<const std::uint32_t*>{made.starts, groups},
                         find_key_leader<table>{made, leaders_.data()});
      run_radix_sort(context_, leaders_.data(), made.positions, n, false);
      find_groups(made, leaders_.data(), n);
    }
    run_copy(context_, repeated<join_entry>{no_rows}, length(words_, &made.shape->words),
             made.direct_entries());
    // A group takes the first free slot from its home on, so its shift is the greatest so far.
    run_scan(context_, detail::map_view(least_shift<table>{made, codes_.data()}, indices{}), groups,
             placing_groups<table>{made, codes_.data()}, unseeded<index_t>{}, maximum<index_t>{});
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
  index_t words_;
  scratch<join_plan<code>, Context> plan_;
  scratch<join_bucket<code>, Context> buckets_;
  scratch<std::uint32_t, Context> starts_;
  scratch<std::uint32_t, Context> positions_;
  scratch<code, Context> codes_;
  scratch<std::uint32_t, Context> leaders_;
};

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
