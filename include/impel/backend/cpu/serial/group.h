// Folds the rows of each key: in one hash table, or in one for each partition of the rows.
#pragma once

#include "../../common/group.h"
#include "hash_partitions.h"
#include "thinned_rows.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// Pushes the kept ones of up to tuning::table_batch rows.
template <class T, class Values, class Keep>
struct row_reader {
  Values values;
  Keep keep;

  template <class Table>
  void operator()(Table& table, index_t first, index_t count) const {
    serial::fetch_batch_after(table.keys().view, first);
    serial::fetch_batch_after(values, first);
    serial::with_kept_rows(keep, first, count, [&](index_t size, const auto& position) {
      push(table, size, position);
    });
  }

 private:
  template <class Table, class Position>
  IMPEL_INLINE void push(Table& table, index_t count, Position position) const {
    using row = typename Table::row;
    const auto keys = table.keys();
    const auto row_at = [&keys, own = values](index_t i) {
      if constexpr (is_view<T>) {
        return row{keys.at(i), serial::copy_as<T>(own[i])};
      } else {
        (void)own;
        return row{keys.at(i)};
      }
    };
    serial::push_rows(table, count, [&](index_t k) { return row_at(position(k)); });
  }
};

/// A sum of integers is the same however it is grouped. Other folds go from the left on one thread.
template <class T>
bool folds_from_left(const crew_size& crew) {
  return crew.planned == 1 && is_view<T> && !std::is_integral_v<T>;
}

template <class Crew, class In, class Keep, class Out, class T, class Rule, class Operator>
index_t group_by_hashing(cpu_context& c, const Crew& crew, const In& in, const Keep& keep,
                         index_t n, const Out& out, type_box<T> /*fold*/, const Rule& rule,
                         Operator& op) {
  const auto all_keys = crew.copies_of(in.keys);
  const auto all_values = crew.copies_of(in.values);
  const auto all_flags = crew.copies_of(keep);
  const auto outs = crew.copies_of(out);
  const auto keys_for = [&](std::uint64_t seed) {
    return serial::store_keys(rule, all_keys + 0, seed);
  };
  const auto reader = [&] {
    return row_reader<T, decltype(all_values + 0), decltype(all_flags + 0)>{all_values + 0,
                                                                            all_flags + 0};
  };
  using table_t = key_table<decltype(keys_for(0)), T, Operator>;
  using row = typename table_t::row;
  const auto write = [&](table_t& table, index_t start) {
    const auto own = outs + 0;
    const auto keys = table.keys();
    row* const rows = table.data();
    for (index_t i = 0, size = table.size(); i < size; ++i) {
      auto&& key = keys.key_of(rows[i].key);
      detail::assign(own.keys[start + i], key);
      if constexpr (is_view<T>) detail::assign(own.values[start + i], std::move(rows[i].value));
    }
  };

  // A query also covers the shorter ranges that need no partitions.
  constexpr index_t one_table = cached_table_rows<row>;
  if (crew.planned == 1 && (n <= one_table || c.is_query())) {
    const table_scratch<row> memory(c, table_room<row>::ample_for(lesser(n, one_table)));
    if (!c.is_query()) {
      table_t table(memory.get(), n, keys_for(0), op);
      const auto read = reader();
      for (index_t i = 0; i < n; i += tuning::table_batch) {
        read(table, i, lesser(tuning::table_batch, n - i));
        table.combine();
      }
      write(table, 0);
      return table.size();
    }
    if (n <= one_table) return 0;
  }

  hash_partitions<row> parts(c, n, crew,
                             partition_rule::for_tables(n * index_t{sizeof(row)}, crew));
  const index_t count = parts.rule().count();
  const scratch<index_t, cpu_context> task_memory(c, count + 1);
  const early_folds folds = serial::folds_from_left<T>(crew) ? early_folds::in_first_chunk
                                                             : early_folds::wherever_they_pay;
  serial::fill_partitions<T>(c, crew, parts, keys_for, op, folds, reader);

  // A task takes neighbouring partitions until it has enough rows.
  index_t* const firsts = task_memory.data();
  index_t tasks = 0;
  index_t longest = n;
  if (!c.is_query()) {
    longest = firsts[0] = 0;
    for (index_t p = 1; p <= count; ++p) {
      const index_t size = parts.start_of(p) - parts.start_of(firsts[tasks]);
      if (size < tuning::least_task_rows && p < count) continue;
      longest = larger(longest, size);
      firsts[++tasks] = p;
    }
  }
  // If the longest task fits, each thread keeps to one share of the scratch, and so to its cache.
  const index_t share = table_room<row>::ample_for(longest);
  const index_t all = n + crew.width * (table_room<row>::ample_for(n) - n);
  const bool fit_shares = crew.width * share <= all;
  const table_scratch<row> memory(c, fit_shares ? crew.width * share : all);
  if (c.is_query()) return 0;
  return crew.share_output(tasks, false, [&](int worker, index_t task, const auto& claim) {
    const index_t start = parts.start_of(firsts[task]);
    const index_t size = parts.start_of(firsts[task + 1]) - start;
    const auto room = memory.get();
    table_t table(fit_shares ? room.part(worker * share, share) : room.part(start, size), size,
                  keys_for(parts.rule().seed), op);
    parts.visit(firsts[task], firsts[task + 1], 0, size,
                [&](row* rows, index_t piece, index_t /*start*/) { table.take_all(rows, piece); });
    table.combine();
    if (const index_t place = claim(table.size()); place >= 0) write(table, place);
  });
}

IMPEL_ANY_SIDE
template <class Out, class Value, class Operator>
IMPEL_HOST_DEVICE IMPEL_INLINE void fold_at(const Out& out, index_t place, Value&& value,
                                            Operator& op) {
  using T = view_value_t<Out>;
  T before = out[place];
  if constexpr (std::is_same_v<plain_t<Value>, T>) {
    detail::assign(out[place], serial::combine<T>(op, before, value));
  } else {
    T converted = convert_to<T>{}(value);
    detail::assign(out[place], serial::combine<T>(op, before, converted));
  }
}

IMPEL_ANY_SIDE
template <class Context, class In, class Map, class Out, class Operator,
          if_derived<Context, context> = 0>
IMPEL_HOST_DEVICE void run_scatter_reduce(Context& c, In in, Map map, length n, Out out,
                                          Operator op) {
  if (c.is_query()) return;
  for (index_t i = 0, count = n.get(); i < count; ++i)
    serial::fold_at(out, static_cast<index_t>(map[i]), in[i], op);
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
