// Moves elements into an order that was found from their positions.
#pragma once

#include "staged.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

struct all_if_found {
  index_t n;
  index_t* count;

  IMPEL_HOST_DEVICE void operator()(index_t position) const { *count = position < n ? n : 0; }
};

IMPEL_KERNELS_BEGIN

/// Rearranges elements that are not compact: fill `order()` with the position that each place is to
/// take its element from, and then `apply`.
template <class View, class Policy, class Context>
class rearrangement {
 public:
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE rearrangement(Context& context, index_t n)
      : context_(context), size_(n), order_(context, n), elements_(context, n) {}

  IMPEL_HOST_DEVICE index_t* order() const { return order_.data(); }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void apply(View view) {
    if constexpr (is_gpu<Policy>) reset_unless_permutation();
    elements_.load(detail::moving_view(detail::permute_view(view, order())));
    run_copy(context_, detail::moving_view(elements_.data()), size_, view);
    elements_.clear();
  }

 private:
  /// Under a comparator that is no order, a GPU may repeat one position and lose another. Each
  /// element then keeps its place, so that none is lost or moved from twice.
  void reset_unless_permutation() {
    const scratch<bool, Context> is_lost(context_, size_);
    const scratch<index_t, Context> to_reset(context_, 1);
    run_copy(context_, repeated<bool>{true}, size_, is_lost.data());
    run_copy(context_, repeated<bool>{false}, size_, detail::permute_view(is_lost.data(), order()));
    run_find(context_, is_lost.data(), size_, all_if_found{size_, to_reset.data()});
    run_copy(context_, indices{}, length(size_, to_reset.data()), order());
  }

  Context& context_;
  index_t size_;
  scratch<index_t, Context> order_;
  staged<view_value_t<View>, Policy, Context> elements_;
};

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
