// Chooses how to group rows: as they lie if they are sorted, by a sort if they fit vector
// registers, and otherwise by hash tables.
#pragma once

#include <optional>

#include "../serial/group.h"
#include "../serial/reduce_by_key.h"
#include "../serial/select.h"
#include "radix_sort.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// The view of whether each key goes against the order that the first and the last are in.
template <class Key, class Keys>
struct order_breaks {
  Keys keys;
  bool descending;

  static bool is_less(const Key& a, const Key& b) {
    if constexpr (is_text<Key>) {
      return a < b;
    } else {
      return detail::key_word(a) < detail::key_word(b);
    }
  }

  bool falls(index_t i, index_t j) const {
    auto&& a = keys[i];
    auto&& b = keys[j];
    return is_less(b, a);
  }

  bool operator[](index_t i) const { return descending ? falls(i + 1, i) : falls(i, i + 1); }
  order_breaks operator+(index_t i) const { return {keys + i, descending}; }
};

template <class Key, class Values>
keyed<Key*, Values> as_keyed(rows<Key, Values> data) {
  return {data.keys, data.values};
}

template <class Key, class Context, class In, class Out, class T, class Operator, class Sink>
void group_sorted_rows(Context& c, const In& in, index_t n, const Out& out,
                       [[maybe_unused]] type_box<T> fold_type, [[maybe_unused]] Operator& op,
                       Sink& sink) {
  using same = std::conditional_t<std::is_integral_v<Key>, equal_to<Key>, key_equal<Key>>;
  if constexpr (is_view<T>) {
    run_reduce_by_key(c, in, n, out, fold_type, same{}, op, sink);
  } else {
    run_select(c, in.keys, n, keep_run_heads<same>{}, out.keys, no_view{}, sink);
  }
}

/// A target of sort_by_splitters that folds each bucket while it is in cache, and writes only its
/// groups. If some bucket is too long for that, the rows are sorted as usual.
template <class Crew, class Rows, class Out, class Operator>
class bucket_folder {
  using Key = typename Rows::key_type;
  using T = typename Rows::value_type;

 public:
  bucket_folder(cpu_context& c, const Crew& crew, index_t n, bool may_write_rows, const Out& out,
                Operator& op)
      : context_(c), crew_(crew), size_(n), may_write_rows_(may_write_rows), out_(out), op_(op) {}

  /// The number of groups, if it has written them.
  std::optional<index_t> groups;
  /// Otherwise, the sorted rows.
  Rows sorted{};

  void reserve() { sorted = copy_.emplace(context_, most_buffered()).get(); }

  template <class SizeOf, class SortInto>
  Rows place_for(Rows data, index_t buckets, SizeOf size_of, SortInto sort_into) {
    index_t room = 0;
    for (index_t b = 0; b < buckets; ++b) room = larger(room, size_of(b) + tuning::line_bytes);
    if (2 * room * crew_.width > most_buffered())
      return sorted = may_write_rows_ ? data : copy_.emplace(context_, size_).get();
    IMPEL_NOTE_PATH("folded buckets");
    const spare_rows<Rows, cpu_context> buffers(context_, 2 * room * crew_.width);
    const auto outs = crew_.copies_of(out_);
    const bool streams = serial::outgrow_caches<Key>(size_);
    groups = crew_.share_output(buckets, false, [&](int worker, index_t b, const auto& claim) {
      const Rows all = buffers.get() + 2 * room * worker;
      const Rows folded = all + room;
      sort_into(b, all, folded);
      index_t count = 0;
      const construct_sink<index_t> sink{&count};
      context alone(context_);
      serial::group_sorted_rows<Key>(alone, serial::as_keyed(all), size_of(b),
                                     serial::as_keyed(folded), type_box<T>{}, op_, sink);
      const index_t start = claim(count);
      if (start < 0) return;
      const auto own = outs + 0;
      serial::write_out(folded.keys, count, own.keys, start, streams);
      if constexpr (Rows::has_values)
        serial::write_out(folded.values, count, own.values, start, streams);
    });
    return {};
  }

 private:
  index_t most_buffered() const { return size_ + size_ / 4; }

  cpu_context& context_;
  const Crew& crew_;
  index_t size_;
  bool may_write_rows_;
  const Out& out_;
  Operator& op_;
  std::optional<spare_rows<Rows, cpu_context>> copy_;
};

/// Rows whose keys repeat are thinned out first. Then those that are left are sorted and folded.
template <class Key, class Context, class Crew, class In, class Keep, class Out, class T,
          class Operator, class Sink>
void group_numbers(Context& c, const Crew& crew, const In& in, const Keep& keep, index_t n,
                   const Out& out, type_box<T> fold_type, Operator& op, Sink& sink) {
  using thinned = thinned_rows<Key, T>;
  using array = typename thinned::array;
  const auto suits_buckets = [](const Crew& some, index_t size) {
    // Whether a bucket is too long depends on the width, and rounding on that.
    if (some.is_deterministic && is_view<T> && !std::is_integral_v<T>) return false;
    return some.planned > 1 ? size >= tuning::worth_radix_sort
                            : size * array::row_bytes > tuning::longest_quicksort_bytes;
  };
  const auto fold_buckets = [&](const Crew& some, array data, index_t size, bool may_write_rows) {
    bucket_folder<Crew, array, Out, Operator> folder(c, some, size, may_write_rows, out, op);
    serial::sort_by_splitters(c, some, data, size, false, folder);
    if (folder.groups) return (void)sink(*folder.groups);
    serial::group_sorted_rows<Key>(c, serial::as_keyed(folder.sorted), size, out, fold_type, op,
                                   sink);
  };
  if constexpr (thinned::template is_plain_array<In, Keep>) {
    if (!c.is_query() && suits_buckets(crew, n) && !thinned::would_thin(crew, in, keep, n)) {
      array input{const_cast<Key*>(in.keys), {}};
      if constexpr (is_view<T>) input.values = const_cast<T*>(in.values);
      return fold_buckets(crew, input, n, false);
    }
  }
  const thinned left(c, n);
  // A query also covers the shorter ranges that stay on one thread.
  if (c.is_query() && crew.planned > 1) {
    left.fill(crew.for_work(0), in, keep, op, false);
    if (suits_buckets(crew.for_work(0), n)) fold_buckets(crew.for_work(0), left.get(), n, true);
  }
  const index_t size = left.fill(crew, in, keep, op, serial::folds_from_left<T>(crew));
  const array data = left.get();
  if (const Crew some = crew.for_work(size); suits_buckets(some, size)) {
    fold_buckets(some, data, size, true);
    if (!c.is_query()) return;
  }
  run_radix_sort(c, data.keys, data.values, size, false);
  serial::group_sorted_rows<Key>(c, serial::as_keyed(data), size, out, fold_type, op, sink);
}

/// `c` is any CPU context.
template <class Context, class Crew, class In, class Keep, class Out, class T, class Rule,
          class Operator, class Sink>
void group_rows(Context& c, const Crew& crew, const In& in, const Keep& keep, index_t n,
                const Out& out, type_box<T> fold_type, [[maybe_unused]] const Rule& rule,
                Operator& op, Sink& sink) {
  using Key = typename Rule::key;
  if (n <= 0) return c.is_query() ? void() : (void)sink(index_t{0});
  if constexpr (!is_view<Keep> && is_plain_rule<Rule> &&
                (is_text<Key> || (key_bytes<Key> != 0 && key_bytes<Key> <= 16))) {
    index_t sorted = n - 1;
    if (!c.is_query()) {
      order_breaks<Key, decltype(in.keys)> breaks{in.keys, false};
      breaks.descending = breaks.falls(0, n - 1);
      run_find(c, breaks, n - 1, construct_sink<index_t>{&sorted});
    }
    if (sorted == n - 1) {
      IMPEL_NOTE_PATH("sorted groups");
      serial::group_sorted_rows<Key>(c, in, n, out, fold_type, op, sink);
      if (!c.is_query()) return;
    }
  }
  if constexpr (groups_as_numbers<Rule, T>) {
    serial::group_numbers<Key>(c, crew, in, keep, n, out, fold_type, op, sink);
  } else {
    // A query also covers the shorter ranges that stay on one thread.
    if (c.is_query() && crew.planned > 1)
      serial::group_by_hashing(c, crew.for_work(0), in, keep, n, out, fold_type, rule, op);
    const index_t groups = serial::group_by_hashing(c, crew, in, keep, n, out, fold_type, rule, op);
    if (!c.is_query()) sink(groups);
  }
}

IMPEL_ANY_SIDE
template <class Context, class In, class Keep, class Out, class T, class Rule, class Operator,
          class Sink, if_derived<Context, context> = 0>
IMPEL_HOST_DEVICE void run_group_reduce(Context& c, In in, Keep keep, length n, Out out,
                                        type_box<T> fold_type, Rule rule, Operator op, Sink sink) {
  if constexpr (on_host) {
    if (!IMPEL_ON_DEVICE()) {
      return serial::group_rows(c, lone_crew{}, in, keep, c.length_of(n), out, fold_type, rule, op,
                                sink);
    }
  }
  if constexpr (may_be_in_kernel)
    detail::group_by_sorting(c, in, keep, n, out, fold_type, rule, op, sink);
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
