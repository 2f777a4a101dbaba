// Chooses how sort_by sorts: rows with their packed keys, their positions, or by comparing.
#pragma once

#include "sorting.h"
#include "word_sort.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// `rows[order[i]]` on a CPU, whose branches in a row's move would keep it from reading ahead.
template <class Row, class Position>
struct row_in_order {
  Row* rows;
  const Position* order;
  index_t last;

  Row& operator()(index_t i) const {
    const auto* const later = reinterpret_cast<const char*>(rows + order[lesser(i + 16, last)]);
    for (std::size_t k = 0; k < lesser<std::size_t>(sizeof(Row), 256); k += 64)
      __builtin_prefetch(later + k);
    if constexpr (sizeof(Row) > 16) __builtin_prefetch(later + sizeof(Row) - 1);
    return rows[order[i]];
  }
};

/// Whether a CPU is quicker to compare the rows than to sort their keys: if they are few, seem to
/// be in reverse order, or nearly in order with long numbers for keys, or are many and have few
/// distinct keys.
template <class Row, class Keys>
bool suits_comparing(const Row* rows, index_t n, const key_less<Keys>& less) {
  constexpr index_t few_rows = 16;
  // A sample of so many costs little beside their sort.
  constexpr index_t many_rows = index_t{1} << (is_plain_bytes<Row> ? 17 : 13);
  constexpr index_t samples = 64;
  if (n <= few_rows) return true;
  // It stops as soon as the rows have proved to be in neither order.
  index_t rises = 0;
  index_t falls = 0;
  for (index_t k = 1; k < few_rows && (rises == 0 || falls < 2); ++k) {
    const Row& before = rows[(k - 1) * n / few_rows];
    const Row& row = rows[k * n / few_rows];
    rises += less(before, row) ? 1 : 0;
    falls += less(row, before) ? 1 : 0;
  }
  if (rises == 0 || (falls < 2 && !Keys::shape.has_text && Keys::shape.bits > 32)) return true;
  if (n < many_rows) return false;
  const Row* sorted[samples];
  index_t repeats = 0;
  for (index_t i = 0; i < samples; ++i) {
    const Row* const row = rows + i * (n / samples) + i * i % (n / samples);
    const index_t place =
        detail::first_where(index_t{0}, i, [&](index_t k) { return less(*row, *sorted[k]); });
    repeats += place > 0 && !less(*sorted[place - 1], *row) ? 1 : 0;
    for (index_t k = i; k > place; --k) sorted[k] = sorted[k - 1];
    sorted[place] = row;
  }
  return repeats >= samples / 2;
}

IMPEL_KERNELS_BEGIN

/// Sorts the packed keys of `rows`, and moves `values` with them.
IMPEL_ANY_SIDE
template <class Context, class Row, class Packing, class Value>
IMPEL_HOST_DEVICE void sort_packed(Context& context, const Row* rows, length n, Packing pack,
                                   Value* values) {
  const scratch<typename Packing::type, Context> keys(context, n.bound);
  run_copy(context, detail::map_view(pack, rows), n, keys.data());
  detail::sort_array(context, keys.data(), values, n, typename Packing::order{});
}

/// One call. Its rows are an array while it runs.
template <class Context, class View, class Keys>
class projected_sort {
  using row = view_value_t<View>;
  static constexpr key_shape shape = detail::shape_of<typename Keys::key>();
  static constexpr bool is_word = shape.bits <= 64 && !shape.has_text;
  using packing = std::conditional_t<(Context::one_thread_is_fast || is_word), packed_key<Keys>,
                                     listed_key<Keys>>;

 public:
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE projected_sort(Context& context, View view, length n,
                                   const key_less<Keys>& less)
      : context_(context), view_(view), n_(n), less_(less), array_(context, view, n) {}

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void run() {
    rows_ = array_.take();
    constexpr bool in_kernel = Context::one_thread_is_fast && !Context::functors_throw;
    if constexpr (shape.has_other_numbers || in_kernel) {
      compare();
    } else if constexpr (Context::one_thread_is_fast) {
      run_on_cpu();
    } else {
      run_in_kernels();
    }
    array_.give_back();
  }

 private:
  void run_on_cpu() {
    // A query measures both ways.
    if (context_.is_query()) {
      compare();
    } else if (is_in_order()) {
      return;
    } else if (detail::suits_comparing(rows_, n_.get(), less_)) {
      return compare();
    }
    // Rows that fit a register's lanes are as quick to move as their positions.
    if constexpr (is_word && is_light<row> && (sizeof(row) == 4 || sizeof(row) == 8)) {
      carry_rows();
    } else {
      carry_positions();
    }
  }

  /// The sample sort moves a row three times whatever its key is, and sorts its tiles by the keys'
  /// bits. Passes of a radix sort beat that only with short keys, and with rows that are so short
  /// or so long that they travel with the keys or are left behind.
  void run_in_kernels() {
    constexpr bool may_compare = is_light<row> && 8 * sizeof(row) >= shape.bits;
    constexpr bool suits_samples =
        may_compare && (shape.bits > 32 ? sizeof(row) <= 32 : 8 < sizeof(row) && sizeof(row) <= 16);
    if constexpr (may_compare) {
      // It also has the fewer launches. A query must serve shorter ranges too.
      const bool compares = suits_samples || n_.bound < context_.cheap_sort_length() / 4;
      if (compares || context_.is_size_query()) compare();
      if (compares) return;
    }
    if constexpr (!suits_samples && is_light<row> && sizeof(row) <= 8) {
      carry_rows();
    } else if constexpr (!suits_samples) {
      carry_positions();
    }
  }

  bool is_in_order() {
    const index_t pairs = n_.get() - 1;
    index_t first_fall = 0;
    run_find(context_, detail::map_view(less_, rows_ + 1, rows_), pairs,
             construct_sink<index_t>{&first_fall});
    return first_fall == pairs;
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void compare() { run_merge_sort(context_, rows_, no_view{}, n_, less_); }

  void carry_rows() { detail::sort_packed(context_, rows_, n_, packing{less_.key_of}, rows_); }

  void carry_positions() {
    if (n_.bound <= index_t{1} << 32) return carry<std::uint32_t>();
    carry<index_t>();
  }

  template <class Position>
  void carry() {
    const scratch<Position, Context> order(context_, n_.bound);
    if constexpr (Context::one_thread_is_fast && !is_word) {
      detail::order_by_words(context_, rows_, context_.length_of(n_), less_.key_of, order.data());
    } else {
      run_copy(context_, detail::map_view(as_position<Position>{}, indices{}), n_, order.data());
      detail::sort_packed(context_, rows_, n_, packing{less_.key_of}, order.data());
    }
    if constexpr (Context::one_thread_is_fast) {
      const row_in_order<row, Position> row_at{rows_, order.data(), context_.length_of(n_) - 1};
      put_back(detail::moving_view(detail::map_view(row_at, indices{})));
    } else {
      put_back(detail::moving_view(detail::permute_view(rows_, order.data())));
    }
  }

  template <class Sorted>
  void put_back(Sorted sorted) {
    if constexpr (std::is_pointer_v<View>) {
      live_array<row, Context> copies(context_, n_);
      run_copy(context_, detail::moving_view(copies.load(sorted)), n_, view_);
    } else {
      array_.dismiss();
      run_copy(context_, sorted, n_, view_);
    }
  }

  Context& context_;
  View view_;
  length n_;
  const key_less<Keys>& less_;
  as_array<View, Context> array_;
  row* rows_ = nullptr;
};

struct sort_projected {
  IMPEL_ANY_SIDE
  template <class Context, class View, class Keys>
  IMPEL_HOST_DEVICE void operator()(Context& context, const keyed<View>& rows, length n,
                                    const key_less<Keys>& less) const {
    projected_sort<Context, View, Keys>(context, rows.keys, n, less).run();
  }
};

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
