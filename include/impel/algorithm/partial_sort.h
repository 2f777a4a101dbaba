// Sorts only some places of a range.
//
// Two pivots from a sorted sample part the range in three, and the parts that hold the wanted
// places are sorted. That is nearly always a short one. A misleading sample costs only time.
#pragma once

#include "../backend/common/float_order.h"
#include "../backend/quickselect.h"
#include "../backend/selection.h"
#include "detail/calls.h"
#include "detail/ranking.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The places [start, start + size) of a range.
struct stretch {
  index_t start;
  index_t size;
};

/// The square root of the number of samples. With n^(2/3) of those, the part between the pivots is
/// about as long as the sample.
IMPEL_HOST_DEVICE inline index_t sample_root(index_t n) {
  index_t root = 1;
  while (8 * root * root <= n / root) root *= 2;
  return root;
}

/// One position from each stride, scrambled so that a periodic input cannot fall in step.
struct sample_position {
  index_t stride;

  IMPEL_HOST_DEVICE index_t operator()(index_t i) const {
    std::uint64_t bits = static_cast<std::uint64_t>(i + 1) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 32) * 0x9e3779b97f4a7c15U;
    return i * stride + static_cast<index_t>(bits >> 32) % stride;
  }
};

struct position_within {
  const stretch* part;

  IMPEL_HOST_DEVICE index_t operator()(index_t i) const { return part->start + i; }
};

template <bool After, class T, class Less>
struct beyond_pivot {
  Less before;
  T* pivot;

  IMPEL_ANY_SIDE
  template <class Element>
  IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()(Element&& element) const {
    if constexpr (After) {
      return detail::holds(before, *pivot, element);
    } else {
      return detail::holds(before, element, *pivot);
    }
  }
};

struct store_remainder {
  index_t n;
  index_t* remainder;

  IMPEL_HOST_DEVICE void operator()(index_t kept) const { *remainder = n - kept; }
};

/// Takes the length of the first part, and notes what is left to sort.
template <class T, class Less>
struct note_unsorted {
  Less before;
  T* low;
  T* high;
  const index_t* second_end;
  index_t n;
  stretch wanted;
  stretch* unsorted;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void operator()(index_t first_end) const {
    const index_t middle_end = *second_end;
    const index_t from = wanted.start;
    const index_t to = from + wanted.size;
    const index_t start = from < first_end ? 0 : from < middle_end ? first_end : middle_end;
    index_t end = to <= first_end ? first_end : to <= middle_end ? middle_end : n;
    // Between equivalent pivots, all is in order already.
    if (end == middle_end && !detail::holds(before, *low, *high)) end = larger(start, first_end);
    *unsorted = {start, end - start};
  }
};

IMPEL_KERNELS_BEGIN

/// Parts `data`, and leaves in `unsorted` the stretch whose sorting settles the `wanted` places.
IMPEL_ANY_SIDE
template <class Context, class Data, class Less>
IMPEL_HOST_DEVICE void narrow_down(Context& context, Data data, index_t n, stretch wanted,
                                   Less less, stretch* unsorted) {
  using T = view_value_t<Data>;
  const index_t root = sample_root(n);
  const index_t samples = root * root;
  const index_t stride = n / samples;
  live_array<T, Context> sample(context, samples);
  const scratch<index_t, Context> second_end(context, 1);
  sample.load(detail::permute_view(data, detail::map_view(sample_position{stride}, indices{})));
  detail::sort_array(context, sample.data(), no_view{}, samples, less);

  const index_t four_deviations = 2 * root;
  const index_t expected = (wanted.start + wanted.size - 1) / stride;
  T* high = sample.data() + lesser(samples - 1, expected + four_deviations);
  T* low = high;
  if (wanted.start > 0) {
    low = sample.data() + lesser(samples - 1, larger<index_t>(0, expected - four_deviations));
  }
  const auto before = detail::with_nan_in_order<T>(less);
  using order = plain_t<decltype(before)>;
  // From the back, so that what is left to part again starts where the range does.
  run_partition(context, reversed<Data>{data + n}, n,
                keep_if<beyond_pivot<true, T, order>>{{before, high}},
                store_remainder{n, second_end.data()});
  run_partition(context, data, length(n, second_end.data()),
                keep_if<beyond_pivot<false, T, order>>{{before, low}},
                note_unsorted<T, order>{before, low, high, second_end.data(), n, wanted, unsorted});
}

/// Gives the `wanted` places the compact elements that a sort would, with none before them that
/// belongs after. They are one place, or the first ones.
IMPEL_ANY_SIDE
template <class Context, class Data, class Less>
IMPEL_HOST_DEVICE void settle_places(Context& context, Data data, index_t n, stretch wanted,
                                     Less less) {
  if constexpr (std::is_pointer_v<Data>) {
    if (run_quickselect(context, data, n, wanted.start + wanted.size - 1, less))
      return detail::sort_array(context, data + wanted.start, no_view{}, wanted.size - 1, less);
  }
  if (n <= 4 * context.cheap_sort_length() || wanted.size > n / 2) {
    as_array<Data, Context> all(context, data, n);
    detail::sort_array(context, all.take(), no_view{}, n, less);
    return all.give_back();
  }
  const scratch<stretch, Context> unsorted(context, 1);
  detail::narrow_down(context, data, n, wanted, less, unsorted.data());
  const length size(n, &unsorted.data()->size);
  const auto part =
      detail::permute_view(data, detail::map_view(position_within{unsorted.data()}, indices{}));
  live_array<view_value_t<Data>, Context> copies(context, size);
  detail::sort_array(context, copies.load(part), no_view{}, size, less);
  run_copy(context, copies.data(), size, part);
}

IMPEL_ANY_SIDE
template <class Policy, class Iterator, class Less>
IMPEL_HOST_DEVICE void sort_places(Policy& policy, Iterator first, index_t n, stretch wanted,
                                   Less comp) {
  detail::require_sortable<Policy, Iterator>();
  using view = view_for_t<Policy, Iterator>;
  if (n < 2 || wanted.size == 0 || wanted.start == n) return;
  auto context = context_of(policy);
  const view data = detail::view_for(policy, first);
  if constexpr (is_light<value_t<Iterator>>) {
    detail::settle_places(context, data, n, wanted, detail::functor_for(policy, comp));
  } else {
    rearrangement<view, decltype(context)> moves(context, n);
    run_copy(context, indices{}, n, moves.order());
    detail::settle_places(context, moves.order(), n, wanted,
                          detail::ranking_of(policy, data, comp).less);
    moves.apply(data);
  }
  context.finish();
}

IMPEL_KERNELS_END
}  // namespace detail

/// Puts at `nth` the element that a sort would. No element before it is then greater, and none
/// after it is less.
/// \pre The iterators have random access, and `comp` is a strict weak order. A position outside the
/// range throws `std::invalid_argument`.
/// \waits Not under a `nosync` policy.
/// \cost A few passes, and at worst a sort.
/// \scratch Two copies of the range. A CPU may select numbers in place.
IMPEL_QUALIFIED_ALGORITHM(nth_element, {role::start, role::middle, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Less = less_for<Iterator>>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Iterator first, Iterator nth, Iterator last,
                                    Less comp = {}) {
    const divided_length n = detail::lengths_of("nth_element", first, nth, last);
    detail::sort_places(policy, first, n.whole, {n.front, 1}, comp);
  }
};

/// Puts the least elements of [first, last) in [first, middle), in order. The others follow in no
/// promised order.
/// \cost That of nth_element, and a sort of the front.
/// \like nth_element
IMPEL_QUALIFIED_ALGORITHM(partial_sort, {role::start, role::middle, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Less = less_for<Iterator>>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Iterator first, Iterator middle, Iterator last,
                                    Less comp = {}) {
    const divided_length n = detail::lengths_of("partial_sort", first, middle, last);
    detail::sort_places(policy, first, n.whole, {0, n.front}, comp);
  }
};

IMPEL_NAMESPACE_END
