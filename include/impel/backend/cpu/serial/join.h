// Joins by hash tables of the shorter side.
#pragma once

#include "../../common/join.h"
#include "join_tables.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// Each job is called with a context, a crew, a `keys_for` as join_tables takes, and the two sides.
/// It returns the result for the sink.
struct count_pairs {
  template <class Crew, class KeysFor>
  index_t operator()(cpu_context& c, const Crew& crew, const KeysFor& keys_for, join_side left,
                     join_side right) const {
    using tables_t = join_tables<Crew, KeysFor>;
    const join_side probed = left.size < right.size ? right : left;
    const tables_t tables(c, crew, keys_for, probed.is_left ? right : left, probed.size,
                          table_use::counts);
    const typename tables_t::prober probes(tables, probed);
    if (c.is_query()) return 0;
    index_t total = 0;
    crew.share(probes.tasks(), [&](int worker, index_t task) {
      const index_t pairs =
          probes.run(worker, task, index_t{0},
                     [](index_t sum, index_t, auto&, const auto& row, index_t is_found) {
                       return sum + is_found * count_repeats::rows_in(row.value);
                     });
      __atomic_fetch_add(&total, pairs, __ATOMIC_RELAXED);
    });
    return total;
  }
};

/// The rows of one task that have a match.
class match_list {
 public:
  /// Keeps two arrays, and two threads, off each other's lines and sets of the cache.
  static constexpr index_t gap = tuning::apart_bytes / sizeof(index_t);

  /// `memory` has room for twice the rows of the longest task, each with a gap.
  template <class Prober>
  match_list(const Prober& probes, int worker, index_t task, index_t* memory)
      : positions_(memory),
        values_(memory + probes.longest_task() + gap),
        lists_(probes.table_of(worker, task).lists) {
    const auto list = [positions = positions_, values = values_](
                          index_t size, index_t start, const auto& sought, const auto& row,
                          index_t is_found) {
      positions[size] = start + sought.value;
      values[size] = row.value;
      return size + is_found;
    };
    size_ = probes.run(worker, task, index_t{0}, list);
  }

  index_t pairs() const {
    if (lists_ == nullptr) return size_;
    index_t sum = 0;
    for (index_t i = 0; i < size_; ++i) sum += lists_[values_[i]];
    return sum;
  }

  /// Writes the task's pairs [first, last), which are all of them unless keys repeat.
  template <class BuiltOut, class ProbedOut>
  void write(index_t first, index_t last, BuiltOut built, ProbedOut probed, bool streams) const {
    if (lists_ == nullptr) {
      write_all(values_, last, built, streams);
      return write_all(positions_, last, probed, streams);
    }
    for (index_t i = 0, start = 0; start < last; ++i) {
      const index_t* const list = lists_ + values_[i];
      const index_t position = positions_[i];
      const index_t end = start + list[0];
      for (index_t k = larger(start, first), stop = lesser(end, last); k < stop; ++k) {
        detail::assign(built[k], list[1 + k - start]);
        detail::assign(probed[k], position);
      }
      start = end;
    }
  }

 private:
  template <class Out>
  static void write_all(const index_t* from, index_t n, Out out, [[maybe_unused]] bool streams) {
    if constexpr (can_stream<Out, index_t>) {
      if (streams) return serial::stream_items(from, 0, n, out);
    }
    for (index_t k = 0; k < n; ++k) detail::assign(out[k], index_t{from[k]});
  }

  index_t* positions_;
  /// Those of the table's rows.
  index_t* values_;
  const index_t* lists_;
  index_t size_ = 0;
};

template <class LeftOut, class RightOut>
struct write_pairs {
  const LeftOut& left_out;
  const RightOut& right_out;

  template <class Crew, class KeysFor>
  index_t operator()(cpu_context& c, const Crew& crew, const KeysFor& keys_for, join_side left,
                     join_side right) const {
    using tables_t = join_tables<Crew, KeysFor>;
    const join_side probed = left.size < right.size ? right : left;
    const tables_t tables(c, crew, keys_for, probed.is_left ? right : left, probed.size,
                          table_use::lists);
    const typename tables_t::prober probes(tables, probed);
    // Few rows may have many pairs.
    const Crew writers = crew.for_work(
        larger(detail::capped_product(left.size, right.size), left.size + right.size));
    const index_t room = probes.longest_task();
    const index_t apart = 2 * (room + match_list::gap);
    const scratch<index_t, cpu_context> matches(c, writers.width * apart);
    const scratch<put_off, cpu_context> memory(c, probes.most_tasks());
    if (c.is_query()) return 0;

    const bool streams = serial::outgrow_caches<index_t>(probed.size);
    const auto lefts = crew.copies_of(left_out);
    const auto rights = crew.copies_of(right_out);
    const auto write = [&](const match_list& found, index_t start, index_t first, index_t last) {
      probed.is_left ? found.write(first, last, rights + start, lefts + start, streams)
                     : found.write(first, last, lefts + start, rights + start, streams);
    };
    const index_t slice = tuning::many_matches * room;
    put_off* const later = memory.data();
    const index_t total =
        crew.share_output(probes.tasks(), false, [&](int worker, index_t task, const auto& claim) {
          const match_list found(probes, worker, task, matches.data() + worker * apart);
          const index_t pairs = found.pairs();
          const index_t start = claim(pairs);
          const bool is_put_off = pairs > 2 * slice && writers.width > 1;
          later[task] = {start, pairs, is_put_off ? divide_up(pairs, slice) : 0};
          if (start >= 0 && !is_put_off) write(found, start, 0, pairs);
        });

    // Each slice of such a task's pairs finds the matches again, which is little beside them.
    index_t slices = 0;
    for (index_t task = 0; task < probes.tasks(); ++task)
      later[task].slices = slices += later[task].slices;
    writers.share(slices, [&](int worker, index_t k) {
      IMPEL_NOTE_PATH("shared pairs");
      const index_t task = detail::first_where(index_t{0}, probes.tasks(),
                                               [&](index_t t) { return later[t].slices > k; });
      const index_t first = (k - (task > 0 ? later[task - 1].slices : 0)) * slice;
      const match_list found(probes, worker, task, matches.data() + worker * apart);
      write(found, later[task].start, first,
            lesser(first + slice, lesser(later[task].pairs, found.pairs())));
    });
    return total;
  }

 private:
  struct put_off {
    index_t start;
    index_t pairs;
    /// The task's number of slices, and then that of all up to it.
    index_t slices;
  };
};

template <class Out>
struct select_matched {
  bool matched;
  const Out& out;

  template <class Crew, class KeysFor>
  index_t operator()(cpu_context& c, const Crew& crew, const KeysFor& keys_for, join_side left,
                     join_side right) const {
    using tables_t = join_tables<Crew, KeysFor>;
    // Tables of a much shorter left side are marked by the right, and then searched by the left.
    const bool marks = 2 * left.size < right.size;
    const join_side built = c.is_query() ? join_side{false, lesser(right.size, 2 * left.size)}
                            : marks      ? left
                                         : right;
    const tables_t tables(c, crew, keys_for, built, larger(left.size, right.size),
                          marks ? table_use::marks : table_use::counts);
    if (marks || c.is_query()) mark_tables(c, crew, typename tables_t::prober(tables, right));
    typename tables_t::prober probes(tables, left);
    const auto* const parts = probes.parts();
    const index_t room = larger(probes.longest_task(), parts != nullptr ? parts->chunk_room() : 0);
    const scratch<std::uint32_t, cpu_context> memory(c, crew.width * room);
    if (c.is_query()) return 0;

    // Calls `take(row, start, is_wanted)` for a task's rows.
    const auto judge = [&](int worker, index_t task, const auto& take) {
      const index_t unmarked = marks ? 0 : 1;
      const std::uint32_t unwanted = matched ? 0 : 1;
      probes.run(worker, task, 0,
                 [=](int, index_t start, auto& sought, const auto& row, index_t is_found) {
                   const index_t has_match = is_found & (row.value == mark ? 1 : unmarked);
                   take(sought, start, static_cast<std::uint32_t>(has_match) ^ unwanted);
                   return 0;
                 });
    };
    const auto outs = crew.copies_of(out);
    const auto write = [&](std::uint32_t* flags, index_t first, index_t size, const auto& claim) {
      index_t kept = 0;
      for (std::uint32_t i = 0; i < size; ++i) {
        const std::uint32_t is_wanted = flags[i];
        flags[kept] = i;
        kept += is_wanted;
      }
      const index_t start = claim(kept);
      const auto own = outs + 0;
      for (index_t k = 0; start >= 0 && k < kept; ++k)
        detail::assign(own[start + k], first + flags[k]);
    };
    if (parts == nullptr) {
      return crew.share_output(
          probes.tasks(), true, [&](int worker, index_t task, const auto& claim) {
            std::uint32_t* const flags = memory.data() + worker * room;
            const index_t first = task * probes.longest_task();
            judge(worker, task, [=](const auto& row, index_t start, std::uint32_t is_wanted) {
              flags[start - first + row.value] = is_wanted;
            });
            write(flags, first, lesser(probes.longest_task(), left.size - first), claim);
          });
    }
    // Each row keeps its answer beside its position, and each chunk is then put back in order.
    crew.share(probes.tasks(), [&](int worker, index_t task) {
      judge(worker, task, [](auto& row, index_t /*start*/, std::uint32_t is_wanted) {
        row.value = 2 * row.value + is_wanted;
      });
    });
    const index_t chunks = divide_up(parts->stripe_start(1), parts->chunk_room());
    return crew.share_output(
        parts->stripes() * chunks, true, [&](int worker, index_t k, const auto& claim) {
          const index_t end = parts->stripe_start(k / chunks + 1);
          const index_t first =
              lesser(parts->stripe_start(k / chunks) + k % chunks * parts->chunk_room(), end);
          const index_t size = lesser(parts->chunk_room(), end - first);
          std::uint32_t* const flags = memory.data() + worker * room;
          const auto* const rows = parts->rows_at(first);
          serial::visit_fetching<8>(
              rows, size, [=](index_t i) { flags[rows[i].value / 2] = rows[i].value % 2; });
          write(flags, first, size, claim);
        });
  }

 private:
  /// No position and no count is this.
  static constexpr index_t mark = INT64_MIN;

  template <class Crew, class Prober>
  static void mark_tables(cpu_context& c, const Crew& crew, const Prober& probes) {
    if (c.is_query()) return;
    IMPEL_NOTE_PATH("marked tables");
    crew.share(probes.tasks(), [&](int worker, index_t task) {
      probes.run(worker, task, 0, [](int, index_t, auto&, auto& row, index_t is_found) {
        // A needless store would take the line from the other threads' caches.
        const index_t is_new = __atomic_load_n(&row.value, __ATOMIC_RELAXED) != mark ? 1 : 0;
        if (serial::settled(is_found & is_new) != 0)
          __atomic_store_n(&row.value, mark, __ATOMIC_RELAXED);
        return 0;
      });
    });
  }
};

/// Whether a key that is made from an element cannot point into one that is gone, as a view of a
/// temporary string would.
template <class Key, class View, class Element = view_element_t<View>>
inline constexpr bool gives_lasting_keys =
    std::is_same_v<view_value_t<View>, Key> || std::is_reference_v<Element> ||
    is_plain_bytes<Element> || key_bytes<Key> > 0;

template <class Rule, class Left, class Right>
inline constexpr bool joins_by_hashing = on_host&& gives_lasting_keys<typename Rule::key, Left>&&
    gives_lasting_keys<typename Rule::key, Right>;

template <class Crew, class Left, class Right, class Rule, class Job, class Sink>
void join_by_hashing(cpu_context& c, const Crew& crew, const Left& left, index_t n,
                     const Right& right, index_t m, const Rule& rule, const Job& job, Sink& sink) {
  const auto lefts = crew.copies_of(left);
  const auto rights = crew.copies_of(right);
  const auto keys_for = [&](std::uint64_t seed) {
    using sides = both_sides<typename Rule::key, decltype(lefts + 0), decltype(rights + 0)>;
    return serial::store_keys(rule, sides{lefts + 0, rights + 0, n}, seed);
  };
  // A query also covers the shorter ranges that stay on one thread.
  if (c.is_query() && crew.planned > 1) job(c, crew.for_work(0), keys_for, {true, n}, {false, m});
  const index_t result = job(c, crew, keys_for, {true, n}, {false, m});
  if (!c.is_query()) sink(result);
}

IMPEL_ANY_SIDE
template <class Context, class Left, class Right, class Rule, class Sink,
          if_derived<Context, context> = 0>
IMPEL_HOST_DEVICE void run_join_count(Context& c, Left left, length n, Right right, length m,
                                      Rule rule, Sink sink) {
  if constexpr (joins_by_hashing<Rule, Left, Right>) {
    if (!IMPEL_ON_DEVICE()) {
      return serial::join_by_hashing(c, lone_crew{}, left, c.length_of(n), right, c.length_of(m),
                                     rule, count_pairs{}, sink);
    }
  }
  if constexpr (may_be_in_kernel || !joins_by_hashing<Rule, Left, Right>)
    detail::run_join_count(c, left, n, right, m, rule, sink);
}

IMPEL_ANY_SIDE
template <class Context, class Left, class Right, class Rule, class LeftOut, class RightOut,
          class Sink, if_derived<Context, context> = 0>
IMPEL_HOST_DEVICE void run_join(Context& c, Left left, length n, Right right, length m, Rule rule,
                                LeftOut left_out, RightOut right_out, Sink sink) {
  if constexpr (joins_by_hashing<Rule, Left, Right>) {
    if (!IMPEL_ON_DEVICE()) {
      return serial::join_by_hashing(c, lone_crew{}, left, c.length_of(n), right, c.length_of(m),
                                     rule, write_pairs<LeftOut, RightOut>{left_out, right_out},
                                     sink);
    }
  }
  if constexpr (may_be_in_kernel || !joins_by_hashing<Rule, Left, Right>)
    detail::run_join(c, left, n, right, m, rule, left_out, right_out, sink);
}

IMPEL_ANY_SIDE
template <class Context, class Left, class Right, class Rule, class Out, class Sink,
          if_derived<Context, context> = 0>
IMPEL_HOST_DEVICE void run_semi_join(Context& c, Left left, length n, Right right, length m,
                                     Rule rule, bool matched, Out out, Sink sink) {
  if constexpr (joins_by_hashing<Rule, Left, Right>) {
    if (!IMPEL_ON_DEVICE()) {
      return serial::join_by_hashing(c, lone_crew{}, left, c.length_of(n), right, c.length_of(m),
                                     rule, select_matched<Out>{matched, out}, sink);
    }
  }
  if constexpr (may_be_in_kernel || !joins_by_hashing<Rule, Left, Right>)
    detail::run_semi_join(c, left, n, right, m, rule, matched, out, sink);
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
