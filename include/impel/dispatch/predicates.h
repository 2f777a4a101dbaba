// The comparisons that algorithms use by default, and adaptors of predicates.
#pragma once

#include "../backend/common/elements.h"
#include "../backend/common/float_order.h"
#include "../core/functional.h"
#include "../iterator/iterator_traits.h"
#include "results.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class A, class B>
IMPEL_HOST_DEVICE auto probe_less(const A& a, const B& b) -> type_box<decltype(less<>{}(a, b))>;
template <class A, class B>
IMPEL_HOST_DEVICE auto probe_equal(const A& a, const B& b)
    -> type_box<decltype(equal_to<>{}(a, b))>;

template <class A, class B>
using less_call = decltype(detail::probe_less(std::declval<A&>(), std::declval<B&>()));
template <class A, class B>
using equal_call = decltype(detail::probe_equal(std::declval<A&>(), std::declval<B&>()));
template <class Functor>
using first_argument_member = typename Functor::first_argument_type;

/// `Functor<A>`, which a program may have specialised, unless the operands' types differ.
template <template <class> class Functor, template <class...> class Call, class A, class B>
struct default_comparison {
  using type = Functor<std::conditional_t<std::is_same_v<A, B>, A, void>>;
  static constexpr bool exists =
      is_valid<Call, A, B> || (std::is_same_v<A, B> && !is_valid<first_argument_member, type>);
};

template <class A, class B>
struct default_order : default_comparison<less, less_call, A, B> {
  static_assert(default_order::exists,
                "impel: these elements have no operator<; define one, or pass a comparator.");
};

template <class A, class B>
struct default_equality : default_comparison<equal_to, equal_call, A, B> {
  static_assert(default_equality::exists,
                "impel: these elements have no operator==; define one, or pass a predicate.");
};

/// The default order and equality of two iterators' elements.
template <class First, class Second = First>
using less_for = typename default_order<value_t<First>, value_t<Second>>::type;
template <class First, class Second = First>
using equal_for = typename default_equality<value_t<First>, value_t<Second>>::type;

/// `less` on the policy's side, for sorted ranges of `A` and `B`: it puts NaNs where a sort does.
IMPEL_ANY_SIDE
template <class A, class B, class Policy, class Less>
IMPEL_HOST_DEVICE auto order_for(const Policy& policy, Less less) {
  return detail::with_nan_in_order<A, B>(detail::functor_for(policy, less));
}

IMPEL_ANY_SIDE
template <bool Wanted, class Policy, class Predicate>
IMPEL_HOST_DEVICE auto answers_for(const Policy& policy, Predicate pred) {
  return answers<Wanted, decltype(detail::functor_for(policy, pred))>{
      detail::functor_for(policy, pred)};
}

/// Selects the elements, or their counterparts in `stencil`, for which `pred` answers `Wanted`.
IMPEL_ANY_SIDE
template <bool Wanted, class Policy, class Predicate, class Stencil = no_view>
IMPEL_HOST_DEVICE auto keep_where(const Policy& policy, Predicate pred, Stencil stencil = {}) {
  const auto test = detail::answers_for<Wanted>(policy, pred);
  return keep_if<plain_t<decltype(test)>, Stencil>{test, stencil};
}

/// Whether an element of `Element`'s type equals a value.
template <class Element, class T>
using equals = equals_value<typename default_equality<Element, fetched_t<T>>::type, T>;

template <class Less>
struct not_equivalent {
  Less less;

  IMPEL_ANY_SIDE
  template <class A, class B>
  IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()(A& a, B& b) const {
    return detail::holds(less, a, b) || detail::holds(less, b, a);
  }
};

/// The predicate of stencils that come without one.
struct is_true {
  IMPEL_ANY_SIDE
  template <class T>
  IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()(const T& flag) const {
    return static_cast<bool>(flag);
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
