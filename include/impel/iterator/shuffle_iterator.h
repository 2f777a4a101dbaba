// The numbers below n in a pseudo-random order, without taking memory.
#pragma once

#include "counting_iterator.h"
#include "random_bijection.h"

IMPEL_NAMESPACE_BEGIN

/// Yields each of 0 ... n - 1 once over its first `n` positions. Give it to a permutation_iterator
/// to visit a range in random order.
template <class Index, class Bijection = detail::random_bijection<Index>>
class shuffle_iterator
    : public iterator_adaptor<shuffle_iterator<Index, Bijection>, counting_iterator<Index>> {
  using adaptor = typename shuffle_iterator::iterator_adaptor_;

 public:
  /// Draws the permutation from `engine`.
  IMPEL_ANY_SIDE
  template <class Engine>
  IMPEL_HOST_DEVICE shuffle_iterator(Index n, Engine&& engine)
      : shuffle_iterator(Bijection(n, engine)) {}

  /// Yields `bijection(0)`, `bijection(1)`, ...
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE shuffle_iterator(Bijection bijection)  // NOLINT(google-explicit-constructor)
      : adaptor(counting_iterator<Index>()), function_(bijection) {}

 private:
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE Index dereference() const { return function_.held(*this->base()); }

  detail::box<Bijection> function_;

  friend class iterator_core_access;
  friend struct detail::view_maker<shuffle_iterator>;
};

template <class Index, class Engine>
IMPEL_HOST_DEVICE shuffle_iterator<Index> make_shuffle_iterator(Index n, Engine&& engine) {
  return shuffle_iterator<Index>(n, engine);
}

template <class Index, class Bijection>
struct detail::view_maker<shuffle_iterator<Index, Bijection>> {
  IMPEL_ANY_SIDE
  template <side Side>
  static IMPEL_HOST_DEVICE auto make(const shuffle_iterator<Index, Bijection>& iterator) {
    return detail::map_view(detail::on_side<Side>(iterator.function_.held),
                            detail::to_view<Side>(iterator.base()));
  }
};

IMPEL_NAMESPACE_END
