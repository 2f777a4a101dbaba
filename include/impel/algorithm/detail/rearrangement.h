// Moves elements into an order that was found from their positions.
#pragma once

#include "elementwise.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

IMPEL_KERNELS_BEGIN

/// Rearranges elements that are heavy: fill `order()` with the position that each place is to
/// take its element from, and then `apply`.
template <class View, class Context>
class rearrangement {
 public:
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE rearrangement(Context& context, index_t n)
      : context_(context), size_(n), order_(context, n), elements_(context, n) {}

  IMPEL_HOST_DEVICE index_t* order() const { return order_.data(); }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void apply(View view) {
    elements_.load(detail::moving_view(detail::permute_view(view, order())));
    run_copy(context_, detail::moving_view(elements_.data()), size_, view);
    elements_.clear();
  }

 private:
  Context& context_;
  index_t size_;
  scratch<index_t, Context> order_;
  live_array<view_value_t<View>, Context> elements_;
};

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
