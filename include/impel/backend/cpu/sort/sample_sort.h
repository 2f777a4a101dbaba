// Stable sort by a comparator: splits rows into buckets by a sample, and sorts each bucket
// likewise. No row moves while keys are compared, so a comparator that throws or lies loses none.
#pragma once

#include "../serial/elementwise.h"
#include "merge_sort.h"
#include "presorted.h"
#include "splitters.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// Keys are sorted with their positions in place of heavy values, which then move only twice.
template <class Rows, class Value = typename Rows::value_type>
inline constexpr bool sorts_by_position =
    on_host&& is_small<typename Rows::key_type> && !is_small<Value> &&
    std::is_nothrow_move_constructible_v<Value> && std::is_nothrow_move_assignable_v<Value>;

/// The passes run on `c`, which is any CPU context.
template <class Context, class Key, class Value, class Less>
void sort_by_position(Context& c, Key* keys, Value* values, index_t n, Less& less) {
  const scratch<index_t, cpu_context> position_memory(c, n);
  const scratch<Value, cpu_context> value_memory(c, n);
  index_t* const positions = position_memory.data();
  Value* const gathered = value_memory.data();
  run_bulk(c, indices{}, n, [=](index_t i) { positions[i] = i; });
  const auto follow_keys = [&] {
    run_bulk(c, indices{}, n,
             [=](index_t i) { detail::construct(gathered + i, std::move(values[positions[i]])); });
    run_bulk(c, indices{}, n, [=](index_t i) {
      values[i] = std::move(gathered[i]);
      detail::destroy(gathered + i);
    });
  };
  IMPEL_NOTE_PATH("sort by position");
  IMPEL_TRY {
    if constexpr (std::is_same_v<Less, sort_bits<Key>>) {
      run_radix_sort(c, keys, positions, n, less.flip != 0);
    } else {
      run_merge_sort(c, keys, positions, n, std::move(less));
    }
  }
  IMPEL_CATCH_ALL {
    follow_keys();
    IMPEL_RETHROW;
  }
  follow_keys();
}

template <class Rows>
inline constexpr index_t longest_merged =
    Rows::has_small_items ? tuning::longest_merged : tuning::longest_heavy_merged;

/// What splitting some rows takes, beside spare ones.
template <class Key>
struct split_room {
  bucket_number* buckets;
  key_handle<Key>* sample;
  index_t sample_size;
};

/// sort_rows for at most longest_merged heavy keys. Their places are sorted, so each moves once.
template <class Rows, class Less, class Key = typename Rows::key_type>
[[gnu::noinline]] void sort_by_places(Rows data, Rows spare, index_t n, bool to_spare, Less& less) {
  Key* places[2][longest_merged<Rows>];
  for (index_t i = 0; i < n; ++i) places[0][i] = data.keys + i;
  handle_order<Key, Less> by_key{less};
  serial::sort_rows(rows<Key*, no_view>{places[0], {}}, {places[1], {}}, n, false, by_key);
  for (index_t i = 0; i < n; ++i) spare.take(i, data, places[0][i] - data.keys);
  data.take_all(spare, to_spare ? 0 : n);
}

/// sort_rows, but faster. It merges once it has no splits left, which bounds its stack and steps.
template <class Rows, class Less, class Key>
void sample_sort(Rows data, Rows spare, index_t n, bool to_spare, split_room<Key> room, Less& less,
                 int splits_left = tuning::most_nested_splits) {
  index_t in_order = 1;
  while (in_order < n && !detail::holds(less, data.keys[in_order], data.keys[in_order - 1]))
    ++in_order;
  if (in_order >= n) return spare.take_all(data, to_spare ? n : 0);
  if constexpr (!is_small<Key>) {
    if (n <= longest_merged<Rows>) return serial::sort_by_places(data, spare, n, to_spare, less);
  }
  if (n <= longest_merged<Rows> || splits_left == 0)
    return serial::sort_rows(data, spare, n, to_spare, less);
  if (in_order > n / 3) {
    IMPEL_NOTE_PATH("sorted front");
    serial::sample_sort(data + in_order, spare, n - in_order, false, room, less, splits_left - 1);
    serial::merge_rows(data, in_order, data + in_order, n - in_order, spare, less);
    return data.take_all(spare, to_spare ? 0 : n);
  }

  IMPEL_NOTE_PATH("sample split");
  // The splits that lead to the leaves are few, and about equally deep.
  const int depth =
      detail::bit_width((n - 1) / (tuning::usual_merged / (Rows::has_small_items ? 1 : 2)));
  const int levels = divide_up(depth, divide_up(depth, tuning::most_split_levels));
  const splitters tree(data.keys, n, levels, room.sample, room.sample_size, less);
  index_t ends[2 << tuning::most_split_levels];
  __builtin_memset(ends, 0, static_cast<std::size_t>(tree.buckets()) * sizeof(index_t));
  const bool streams = n * Rows::row_bytes >= tuning::uncached_bytes;
  const bool returns =
      Rows::plain && !to_spare &&
      (streams || (tree.holds_ties(1) && n * Rows::row_bytes >= tuning::split_back_bytes));
  if (returns) {
    IMPEL_NOTE_PATH("split on the way back");
    tree.classify_and_copy(data, n, spare, streams, room.buckets, ends);
    std::swap(data, spare);
    to_spare = true;
  } else {
    tree.classify(data.keys, n, room.buckets, ends);
  }
  serial::place_buckets(ends, tree.buckets());
  serial::distribute(data, n, room.buckets, spare, ends);
  index_t start = 0;
  IMPEL_TRY {
    for (index_t bucket = 0; bucket < tree.buckets(); start = ends[bucket++]) {
      const index_t size = ends[bucket] - start;
      if (!tree.holds_ties(bucket)) {
        // Buckets that stay where they are all use the same scratch, which stays in the cache.
        serial::sample_sort(spare + start, data + (to_spare ? 0 : start), size, !to_spare, room,
                            less, splits_left - 1);
      } else if (!to_spare) {
        (data + start).take_all(spare + start, size);
      }
    }
  }
  IMPEL_CATCH_ALL {
    if (to_spare) start = 0;
    if (!returns) (data + start).take_all(spare + start, n - start);
    IMPEL_RETHROW;
  }
}

/// Holds a split_room for `width` threads to sort `n` rows, if there is memory for one.
template <class Key>
class split_scratch {
 public:
  split_scratch(cpu_context& c, index_t n, index_t width)
      : samples_(lesser(n / 2, tuning::most_samples) * width) {
    has_room_ = serial::found_memory([&] {
      buckets_.set(c, n);
      sample_.set(c, samples_);
    });
  }

  explicit operator bool() const { return has_room_; }
  split_room<Key> get() { return {(*buckets_).data(), (*sample_).data(), samples_}; }

 private:
  optional_storage<scratch<bucket_number, cpu_context>> buckets_;
  optional_storage<scratch<key_handle<Key>, cpu_context>> sample_;
  index_t samples_;
  bool has_room_;
};

/// Sorts on this thread: by samples, unless that is a kernel's or memory is short.
template <class Rows, class Less>
IMPEL_HOST_DEVICE void sort_by_comparing(cpu_context& c, Rows data, Rows spare, index_t n,
                                         Less& less) {
  // Rows that are not plain start in `spare`, to give it objects to assign to.
  const moved_rows<Rows> alive(spare, data, Rows::plain || c.is_query() ? 0 : n);
  const Rows from = Rows::plain ? data : spare;
  const Rows other = Rows::plain ? spare : data;
  IMPEL_TRY {
    if constexpr (on_host) {
      if (split_scratch<typename Rows::key_type> room(c, n > longest_merged<Rows> ? n : 0, 1);
          room) {
        if (!c.is_query()) serial::sample_sort(from, other, n, !Rows::plain, room.get(), less);
        return;
      }
    }
    serial::sort_rows(from, other, n, !Rows::plain, less);
  }
  IMPEL_CATCH_ALL {
    if (!Rows::plain) data.take_all(from, n);
    IMPEL_RETHROW;
  }
}

IMPEL_ANY_SIDE
template <class Key, class Values, class Less>
IMPEL_HOST_DEVICE void run_merge_sort(context& c, Key* keys, Values values, length n, Less less) {
  using Rows = rows<Key, Values>;
  const Rows data{keys, values};
  const index_t count = c.length_of(n);
  if (count <= tuning::longest_insertion) {
    if (!c.is_query()) serial::insertion_sort(data, count, less);
    return;
  }
  if constexpr (sorts_by_position<Rows>) {
    serial::sort_by_position(c, keys, values, count, less);
  } else {
    if constexpr (on_host) {
      if (serial::finish_presorted(c, data, count, less)) return;
    }
    const spare_rows<Rows, cpu_context> spare(c, count);
    serial::sort_by_comparing(c, data, spare.get(), count, less);
  }
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
