// Chooses a sort, and gives it the arrays that it needs.
#pragma once

#include "../../backend/common/key_packing.h"
#include "../../backend/common/sort_array.h"
#include "elementwise.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// `auto` makes it fail within its caller, which g++ then takes no further.
template <class Policy, class Iterator>
IMPEL_HOST_DEVICE constexpr auto require_sortable() {
  detail::require_random_access<Iterator>();
  static_assert(
      !std::is_const_v<std::remove_reference_t<view_reference_t<view_for_t<Policy, Iterator>>>>,
      "impel: sorting needs iterators that can be written through; these are constant.");
}

IMPEL_KERNELS_BEGIN

/// A range as an array: its own memory if that is contiguous, else scratch that holds its elements
/// between `take` and `give_back`.
template <class View, class Context, bool StaysInPlace = std::is_pointer_v<View> || !is_view<View>>
class as_array {
 public:
  IMPEL_HOST_DEVICE as_array(Context& /*context*/, View view, length /*n*/) : view_(view) {}
  IMPEL_HOST_DEVICE View take() { return view_; }
  IMPEL_HOST_DEVICE void give_back() {}

 private:
  View view_;
};

template <class View, class Context>
class as_array<View, Context, false> {
  using value = view_value_t<View>;

 public:
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE as_array(Context& context, View view, length n)
      : context_(context), view_(view), size_(n), array_(context, n) {}

  as_array(const as_array&) = delete;
  as_array& operator=(const as_array&) = delete;

  // When the call throws, the elements still go back, each key beside its value.
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE ~as_array() {
    if constexpr (Context::outlives_failure) give_back();
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE value* take() {
    // Where a failure could give nothing back, the range is left whole.
    if constexpr (!Context::outlives_failure && std::is_copy_constructible_v<value>) {
      array_.load(view_);
    } else {
      array_.load(detail::moving_view(view_));
    }
    taken_ = true;
    return array_.data();
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void give_back() {
    if (!taken_) return;
    taken_ = false;
    run_copy(context_, detail::moving_view(array_.data()), size_, view_);
    array_.clear();
  }

  /// For a range that has been written by other means, and holds its elements again.
  IMPEL_HOST_DEVICE void dismiss() { taken_ = false; }

 private:
  Context& context_;
  View view_;
  length size_;
  live_array<value, Context> array_;
  bool taken_ = false;
};

struct sort_views {
  IMPEL_ANY_SIDE
  template <class Context, class Keys, class Values, class Less>
  IMPEL_HOST_DEVICE void operator()(Context& context, const keyed<Keys, Values>& rows, length n,
                                    [[maybe_unused]] const Less& less) const {
    using key = view_value_t<Keys>;
    as_array<Values, Context> payload(context, rows.values, n);
    constexpr operator_kind kind = operator_kind_of<Less, key>;
    if constexpr (is_plain_order(kind) && is_packable<key>) {
      using packing = key_packing<key>;
      const scratch<typename packing::word, Context> words(context, n.bound);
      run_copy(context, detail::map_view(typename packing::pack{}, rows.keys), n, words.data());
      run_radix_sort(context, words.data(), payload.take(), n, kind == operator_kind::greater);
      run_copy(context, detail::map_view(typename packing::unpack{}, words.data()), n, rows.keys);
    } else {
      as_array<Keys, Context> keys(context, rows.keys, n);
      detail::sort_array(context, keys.take(), payload.take(), n, less);
      keys.give_back();
    }
    payload.give_back();
  }
};

/// Sorts stably. `values` is a view, or no_view.
IMPEL_ANY_SIDE
template <class Policy, class Keys, class Values, class Less>
IMPEL_HOST_DEVICE void sort_rows(Policy& policy, Keys first, Keys last, Values values, Less less) {
  detail::require_sortable<Policy, Keys>();
  const length n = detail::length_of(first, last);
  if (n.bound < 2) return;
  auto context = context_of(policy);
  run_fitted_sort(context,
                  keyed<view_for_t<Policy, Keys>, Values>{detail::view_for(policy, first), values},
                  n, detail::functor_for(policy, less), sort_views{});
  context.finish();
}

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
