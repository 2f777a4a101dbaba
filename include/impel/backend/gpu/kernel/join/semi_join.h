// semi_join: probes set a bit for each left row that has a match, and a selection follows the bits.
#pragma once

#include "../elementwise.h"
#include "../segmented/bulk.h"
#include "probe.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// A view of one bit for each row.
struct row_marks {
  using value_type = bool;
  using reference = bool;
  unsigned* words;
  index_t first = 0;

  IMPEL_HOST_DEVICE bool operator[](index_t i) const {
    return (words[(first + i) >> 5] >> ((first + i) & 31) & 1) != 0;
  }
  IMPEL_HOST_DEVICE row_marks operator+(index_t i) const { return {words, first + i}; }

  /// Bits are only ever set, so a stale read costs no more than the atomic that it would spare.
  IMPEL_DEVICE IMPEL_INLINE void set(index_t i) const {
    if (!(*this)[i]) atomicOr(words + ((first + i) >> 5), 1U << ((first + i) & 31));
  }
};

/// Marks the probe side's rows that match or, for a table of the left side, each key's first row.
struct mark_matches {
  row_marks marks;
  bool builds_left;

  template <class Probe>
  IMPEL_DEVICE IMPEL_INLINE index_t operator()(const Probe& probe,
                                               const typename Probe::extent& known, int first,
                                               const join_entry (&found)[Probe::per_lane]) const {
    first += lane_index();
    if (!builds_left && !known.is_sorted) {
      IMPEL_UNROLL
      for (int k = 0; k < Probe::per_lane; ++k) {
        const auto bits = static_cast<unsigned>(gpu::ballot(found[k] != no_rows) >> lane_index());
        if (lane_index() % 32 == 0 && bits != 0)
          atomicOr(marks.words + ((marks.first + first + k * wave_size) >> 5), bits);
      }
      return 0;
    }
    IMPEL_UNROLL
    for (int k = 0; k < Probe::per_lane; ++k) {
      if (found[k] == no_rows) continue;
      const int row = first + k * wave_size;
      marks.set(builds_left ? probe.table.position_in(found[k], 0) : probe.position_of(known, row));
    }
    return 0;
  }
};

/// Gives each row of a table's group the mark of the group's first.
struct mark_repeats {
  row_marks marks;
  const std::uint32_t* positions;

  IMPEL_DEVICE void operator()(index_t /*group*/, index_t rank, index_t place) const {
    if (rank > 0 && marks[positions[place - rank]]) marks.set(positions[place]);
  }
};

template <class Build, class Keys, class Rule>
void mark_left_rows(context& call, const join_limits& limits, Build build, length n, Keys keys,
                    length m, Rule rule, row_marks marks, bool builds_left) {
  using probe_t = table_probe<join_table<Build, Rule>, Keys>;
  join_builder<Build, Rule, context> builder(call, n.bound, limits);
  for (batches<context> built(call, n, limits.table_rows); built.next();) {
    const auto table = builder.build(build + built.start(), built.size(), keys, m, rule);
    gpu::for_each_probe(call, limits, table, keys, m, [&](const probe_t& probe, index_t start) {
      const mark_matches mark{marks + (builds_left ? built.start() : start), builds_left};
      gpu::launch(call, probe.shape(call),
                  probe_kernel<probe_t, mark_matches>{probe, mark, nullptr});
    });
    if (!builds_left) continue;
    const length groups(built.size().bound, &table.shape->groups);
    run_segmented_bulk(call, segment_list<const std::uint32_t*>{table.starts, groups},
                       mark_repeats{marks + built.start(), table.positions});
  }
}

template <class Left, class Right, class Rule, class Out, class Sink>
void semi_join_within(context& call, const join_limits& limits, Left left, length n, Right right,
                      length m, Rule rule, bool matched, Out out, Sink sink) {
  const index_t words = divide_up(n.bound, 32);
  const scratch<unsigned, context> bits(call, words);
  run_copy(call, repeated<unsigned>{0}, words, bits.data());
  const row_marks marks{bits.data()};
  if (n.bound < m.bound) {
    gpu::mark_left_rows(call, limits, left, n, right, m, rule, marks, true);
  } else {
    gpu::mark_left_rows(call, limits, right, m, left, n, rule, marks, false);
  }
  using is_wanted = equals_value<equal_to<bool>, bool>;
  run_select(call, indices{}, n, keep_if<is_wanted, row_marks>{{matched}, marks}, out, no_view{},
             sink);
}

template <class Context, class Left, class Right, class Rule, class Out, class Sink,
          if_derived<Context, context> = 0>
void run_semi_join(Context& call, Left left, length n, Right right, length m, Rule rule,
                   bool matched, Out out, Sink sink) {
  gpu::semi_join_within(call, {}, left, n, right, m, rule, matched, out, sink);
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
