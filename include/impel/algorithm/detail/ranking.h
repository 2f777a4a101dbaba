// What stands for a key when keys are ordered but must not move: its rank.
#pragma once

#include "../../dispatch/predicates.h"
#include "sorting.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Unsigned bits that rise in the order which `sort` gives to a number or a packable tuple.
template <class Key, bool Descending>
struct order_bits {
  IMPEL_ANY_SIDE
  template <class Element>
  IMPEL_HOST_DEVICE IMPEL_INLINE auto operator()(const Element& key) const {
    if constexpr (is_packable<Key>) {
      return directed(typename key_packing<Key>::pack{}(key));
    } else {
      return directed(detail::radix_bits<Key>(key));
    }
  }

  template <class Bits>
  IMPEL_HOST_DEVICE IMPEL_INLINE static Bits directed(Bits bits) {
    return Descending ? static_cast<Bits>(~bits) : bits;
  }
};

/// A view of compact values that `less` orders as the keys are ordered.
template <class Ranks, class Less>
struct ranking {
  using rank = view_value_t<Ranks>;
  Ranks ranks;
  Less less;
};

/// Ranks are the bits of a key that sorts by radix, a compact key itself, and else its position.
IMPEL_ANY_SIDE
template <class Policy, class Keys, class Less>
IMPEL_HOST_DEVICE auto ranking_of(const Policy& policy, Keys keys, [[maybe_unused]] Less comp) {
  using key = view_value_t<Keys>;
  constexpr operator_kind kind = operator_kind_of<Less, key>;
  using sided = decltype(detail::functor_for(policy, comp));
  if constexpr (is_plain_order(kind) && (is_radix_key<key> || is_packable<key>)) {
    using to_bits = order_bits<key, kind == operator_kind::greater>;
    return ranking<mapped<to_bits, Keys>, less<>>{{{}, keys}, {}};
  } else if constexpr (is_light<key>) {
    const auto order = detail::with_nan_in_order<key>(detail::functor_for(policy, comp));
    return ranking<Keys, plain_t<decltype(order)>>{keys, order};
  } else {
    return ranking<indices, by_key_at<Keys, sided>>{{}, {keys, detail::functor_for(policy, comp)}};
  }
}

IMPEL_KERNELS_BEGIN

/// Writes `positions[0..n)` to `sorted`, in the stable order of `ranks[0..n)`.
IMPEL_ANY_SIDE
template <class Context, class Ranks, class Less, class Positions, class Position>
IMPEL_HOST_DEVICE void sort_positions(Context& context, Ranks ranks, Less less, Positions positions,
                                      length n, Position* sorted) {
  live_array<view_value_t<Ranks>, Context> copies(context, n);
  copies.load(ranks);
  run_copy(context, positions, n, sorted);
  detail::sort_array(context, copies.data(), sorted, n, less);
}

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
