// The tables of one side of a join, and the search for the other side's keys in them.
//
// A short side has one table, and the other is read where it lies. Otherwise both are partitioned
// alike, and each partition has a table.
#pragma once

#include <cstdint>
#include <optional>

#include "../../common/search_steps.h"
#include "hash_partitions.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// The left keys and then the right ones, so that one number is the position of either.
template <class Key, class Left, class Right>
struct both_sides {
  template <class View, class Element = view_element_t<View>>
  static constexpr bool holds_keys =
      std::is_reference_v<Element>&& std::is_same_v<plain_t<Element>, Key>;
  using reference = std::conditional_t<holds_keys<Left> && holds_keys<Right>, const Key&, Key>;

  Left left;
  Right right;
  index_t left_size;

  reference operator[](index_t i) const {
    return i < left_size ? as_key(left[i]) : as_key(right[i - left_size]);
  }

 private:
  template <class Element>
  static reference as_key(Element&& element) {
    return static_cast<reference>(element);
  }
};

struct join_side {
  bool is_left;
  index_t size;
};

/// Pushes the keys [first, first + count) of a side, with values that count up from `value`.
template <class Keys, class Row, class T>
void read_side(const Keys& shared, join_side side, raw_buffer<Row>& rows, index_t first,
               index_t count, T value) {
  const Keys keys = shared;
  const auto read = [&](const auto& view, index_t start) {
    serial::fetch_batch_after(view, first);
    serial::push_rows(rows, count, [&](index_t k) {
      return Row{keys.store(view[first + k], start + first + k), static_cast<T>(value + k)};
    });
  };
  side.is_left ? read(keys.view.left, 0) : read(keys.view.right, keys.view.left_size);
}

/// A side's rows by partition. Without a rule they are all one, and are read as they are needed.
template <class Row>
class side_rows {
 public:
  side_rows(cpu_context& c, const crew_size& crew, join_side side, const partition_rule* rule)
      : side_(side) {
    if (rule != nullptr) parts_.emplace(c, side.size, crew, *rule);
  }

  hash_partitions<Row>* parts() { return parts_ ? &*parts_ : nullptr; }
  index_t count() const { return parts_ ? parts_->rule().count() : 1; }
  index_t start_of(index_t p) const { return parts_ ? parts_->start_of(p) : p * side_.size; }
  index_t size_of(index_t p) const { return start_of(p + 1) - start_of(p); }

  /// Calls `visit(rows, count, start)` for batches of a partition's rows [first, last). A row's
  /// position is its value, to which `start` is added if that is narrow.
  template <class Keys, class Visit>
  void visit(const Keys& keys, index_t p, index_t first, index_t last, const Visit& visit) const {
    if (parts_) return parts_->visit(p, p + 1, first, last - first, visit);
    using T = decltype(Row::value);
    alignas(Row) char memory[tuning::table_batch * sizeof(Row)];
    for (index_t i = first; i < last; i += tuning::table_batch) {
      raw_buffer<Row> rows(reinterpret_cast<Row*>(memory));
      serial::read_side(keys, side_, rows, i, lesser(tuning::table_batch, last - i),
                        static_cast<T>(std::is_same_v<T, index_t> ? i : 0));
      visit(rows.data(), rows.size(), i);
    }
  }

 private:
  join_side side_;
  std::optional<hash_partitions<Row>> parts_;
};

/// A built row's value is its position or, once its key has repeated, minus the number of rows.
struct count_repeats {
  static index_t rows_in(index_t value) { return -lesser<index_t>(value, -1); }
  index_t operator()(index_t a, index_t b) const { return -rows_in(a) - rows_in(b); }
};

/// What a join needs of its tables: how many rows have a key, which ones, or a place to mark it.
enum class table_use { counts, lists, marks };

/// `KeysFor` makes a stored_keys of both_sides from a seed, on the thread that will use it.
template <class Crew, class KeysFor>
class join_tables {
  using keys_t = decltype(std::declval<const KeysFor&>()(0));

 public:
  using row = table_row<typename keys_t::type, index_t>;
  /// Its value is its position within its chunk.
  using probe_row = table_row<typename keys_t::type, std::uint32_t>;

  struct table : built_table<row> {
    /// Null unless keys repeat and their rows are listed. A value is then a place here, with the
    /// number of the key's rows, and after it their positions.
    const index_t* lists;
    index_t partition;
  };

  /// For `probes` keys to be looked up.
  join_tables(cpu_context& c, const Crew& crew, const KeysFor& keys_for, join_side side,
              index_t probes, table_use use)
      : context_(c),
        crew_(crew),
        keys_for_(keys_for),
        rule_(partition_rule::for_tables(side.size * index_t{sizeof(row)}, crew)),
        // While one thread builds a table, the others wait.
        is_split_(c.is_query() || side.size > cached_table_rows<row> ||
                  (side.size - tuning::least_task_rows) * (crew.planned - 1) > 2 * probes),
        lists_rows_(use == table_use::lists),
        rows_(c, crew, side, is_split_ ? &rule_ : nullptr),
        workers_(crew.for_work(INT64_MAX).width),
        share_(split(side, use != table_use::marks && 4 * side.size >= probes)),
        memory_(c, share_ > 0 ? workers_ * share_
                              : table_room<row>::ample_for(side.size, rows_.count())),
        lists_(c, !lists_rows_ ? 0 : 2 * (share_ > 0 ? workers_ * share_ : side.size)),
        tables_(c, larger(rows_.count(), workers_)) {
    if (c.is_query()) return;
    if (share_ > 0) {
      IMPEL_NOTE_PATH("passing tables");
      for (index_t worker = 0; worker < workers_; ++worker)
        detail::construct(tables_.data() + worker, table{{}, nullptr, -1});
      return;
    }
    const index_t spare = (memory_.get().size - side.size) / rows_.count();
    crew.share(rows_.count(), [&](int /*worker*/, index_t p) {
      const index_t start = rows_.start_of(p);
      build(p, memory_.get().part(start + p * spare, rows_.size_of(p) + spare), start,
            tables_.data() + p);
    });
  }

  /// It holds until that worker asks for another.
  const table& of(int worker, index_t p) const {
    if (share_ == 0) return tables_.data()[p];
    table* const own = tables_.data() + worker;
    const index_t start = worker * share_;
    if (own->partition != p) build(p, memory_.get().part(start, share_), start, own);
    return *own;
  }

  /// A side's rows, cut into tasks that each search one table.
  class prober {
   public:
    prober(const join_tables& tables, join_side side)
        : tables_(tables),
          rows_(tables.context_, tables.crew_, side, tables.is_split_ ? &tables.rule_ : nullptr),
          longest_(lesser(larger(divide_up(side.size, shares()), tuning::least_task_rows),
                          tables.longest_task_for(side.size))),
          most_tasks_(rows_.count() + larger(shares(), side.size / tuning::longest_probe_task + 1)),
          firsts_(tables.context_, rows_.count() + 1) {
      if (rows_.parts() != nullptr) {
        serial::copy_to_partitions<keys_t>(tables.context_, tables.crew_, *rows_.parts(), [&] {
          return [side, keys = tables.keys()](raw_buffer<probe_row>& to, index_t first, index_t n) {
            serial::read_side(keys, side, to, first, n, static_cast<std::uint32_t>(to.size()));
          };
        });
      }
      if (tables.context_.is_query()) return;
      index_t* const firsts = firsts_.data();
      firsts[0] = 0;
      for (index_t p = 0; p < rows_.count(); ++p)
        firsts[p + 1] = firsts[p] + divide_up(rows_.size_of(p), longest_);
    }

    /// Null if the tasks follow the side's own order.
    const hash_partitions<probe_row>* parts() { return rows_.parts(); }

    index_t tasks() const { return firsts_.data()[rows_.count()]; }
    index_t most_tasks() const { return most_tasks_; }
    index_t longest_task() const { return longest_; }

    const table& table_of(int worker, index_t task) const {
      return tables_.of(worker, partition_of(task));
    }

    /// Folds `state = step(state, start, sought, row, is_found)` over a task's rows. `start` plus
    /// the value of `sought` is its position, and the others are as for built_table::find.
    template <class State, class Step>
    State run(int worker, index_t task, State state, const Step& step) const {
      const index_t p = partition_of(task);
      const index_t first = (task - firsts_.data()[p]) * longest_;
      const keys_t keys = tables_.keys();
      const table& own = tables_.of(worker, p);
      const index_t last = lesser(first + longest_, rows_.size_of(p));
      if (tables_.is_split_ && tables_.share_ == 0) own.fetch_for(last - first);
      rows_.visit(keys, p, first, last, [&](probe_row* batch, index_t count, index_t start) {
        State now = state;
        const Step next = step;
        if (own.size == 0) {
          for (index_t i = 0; i < count; ++i) {
            row none{batch[i].key, 0};
            now = next(now, start, batch[i], none, index_t{0});
          }
        } else {
          own.find(keys, batch, count, [&](probe_row& sought, row& found, index_t is_found) {
            now = next(now, start, sought, found, is_found);
          });
        }
        state = now;
      });
      return state;
    }

   private:
    index_t shares() const { return 4 * index_t{tables_.crew_.planned}; }

    index_t partition_of(index_t task) const {
      return detail::first_where(index_t{0}, rows_.count(),
                                 [&](index_t p) { return firsts_.data()[p + 1] > task; });
    }

    const join_tables& tables_;
    side_rows<probe_row> rows_;
    index_t longest_;
    index_t most_tasks_;
    /// Each partition's first task.
    scratch<index_t, cpu_context> firsts_;
  };

 private:
  keys_t keys() const { return keys_for_(rule_.seed); }

  /// A table that is built for one task had better serve its whole partition.
  index_t longest_task_for(index_t probes) const {
    const index_t whole =
        share_ > 0 || context_.is_query() ? probes / tuning::most_partitions * 5 / 4 : 0;
    return larger(whole, tuning::longest_probe_task);
  }

  /// Partitions the side, if it is to be. Where tables would be much of all that a join writes,
  /// they `may_pass`: each worker then builds those that it needs, in its cache. Returns the rows
  /// of its room for that, or 0 if all tables are to be built at once.
  index_t split(join_side side, bool may_pass) {
    if (!is_split_) return 0;
    const count_repeats op{};
    const early_folds folds = lists_rows_ ? early_folds::none : early_folds::wherever_they_pay;
    serial::fill_partitions<index_t>(context_, crew_, *rows_.parts(), keys_for_, op, folds, [&] {
      return [side](auto& to, index_t first, index_t count) {
        serial::read_side(to.keys(), side, to, first, count, first);
      };
    });
    rule_ = rows_.parts()->rule();
    if (context_.is_query() || !may_pass) return 0;
    index_t longest = 1;
    for (index_t p = 0; p < rows_.count(); ++p) longest = larger(longest, rows_.size_of(p));
    const index_t share = table_room<row>::ample_for(longest);
    return workers_ * share <= side.size ? share : 0;
  }

  /// The lists take two words for each row, from those of row `start`.
  void build(index_t p, const table_room<row>& room, index_t start, table* place) const {
    const count_repeats op{};
    const index_t size = rows_.size_of(p);
    key_table<keys_t, index_t, const count_repeats> made(room, size, keys(), op);
    // It cannot change its hash for the keys that will be sought.
    made.draw_multiplier();
    rows_.visit(made.keys(), p, 0, size,
                [&](row* batch, index_t count, index_t /*start*/) { made.take_all(batch, count); });
    made.combine();
    detail::construct(place, table{made.built(), nullptr, p});
    if (lists_rows_ && place->size < size) list_rows(*place, p, lists_.data() + 2 * start);
  }

  void list_rows(table& built, index_t p, index_t* lists) const {
    IMPEL_NOTE_PATH("repeated join keys");
    index_t place = 0;
    for (index_t i = 0; i < built.size; ++i) {
      lists[place] = 0;
      place += 1 + count_repeats::rows_in(std::exchange(built.rows[i].value, place));
    }
    const keys_t own = keys();
    rows_.visit(own, p, 0, rows_.size_of(p), [&](row* batch, index_t count, index_t /*start*/) {
      built.find(own, batch, count, [&](const row& one, const row& found, index_t is_found) {
        if (is_found == 0) return;
        index_t* const list = lists + found.value;
        if constexpr (!keys_t::is_word) {
          // An equality that is not transitive may lead more rows here than were counted.
          const bool is_last = &found + 1 == built.rows + built.size;
          if (found.value + list[0] + 1 == (is_last ? place : (&found + 1)->value)) return;
        }
        list[++list[0]] = one.value;
      });
    });
    built.lists = lists;
  }

  cpu_context& context_;
  const Crew& crew_;
  const KeysFor& keys_for_;
  partition_rule rule_;
  bool is_split_;
  bool lists_rows_;
  side_rows<row> rows_;
  index_t workers_;
  /// The rows of each worker's own table, or 0.
  index_t share_;
  table_scratch<row> memory_;
  scratch<index_t, cpu_context> lists_;
  scratch<table, cpu_context> tables_;
};

}  // namespace detail::serial
IMPEL_NAMESPACE_END
