// Replaces the elements that equal a value or satisfy a predicate.
#pragma once

#include "../dispatch/predicates.h"
#include "detail/elementwise.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Result, class Predicate, class T>
struct replacing {
  Predicate predicate;
  T replacement;

  IMPEL_ANY_SIDE
  template <class Element, class Flag>
  IMPEL_HOST_DEVICE IMPEL_INLINE Result operator()(Element& element, Flag& flag) const {
    return predicate(flag) ? static_cast<Result>(detail::value_now(replacement))
                           : static_cast<Result>(element);
  }

  IMPEL_ANY_SIDE
  template <class Element>
  IMPEL_HOST_DEVICE IMPEL_INLINE Result operator()(Element& element) const {
    return (*this)(element, element);
  }
};

template <class In, class Stencil, class Out, class Predicate, class T>
struct replace_at {
  In in;
  Stencil stencil;
  Out out;
  Predicate predicate;
  T replacement;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE void operator()(index_t i) const {
    auto&& element = in[i];
    if (is_replaced(element, i)) {
      detail::assign(out[i], detail::value_now(replacement));
    } else {
      detail::assign(out[i], element);
    }
  }

  IMPEL_ANY_SIDE
  template <class Element>
  IMPEL_HOST_DEVICE IMPEL_INLINE bool is_replaced([[maybe_unused]] Element& element,
                                                  [[maybe_unused]] index_t i) const {
    if constexpr (is_view<Stencil>) {
      return detail::holds(predicate, stencil[i]);
    } else {
      return detail::holds(predicate, element);
    }
  }
};

IMPEL_KERNELS_BEGIN

/// `stencil` is a view, or no_view.
IMPEL_ANY_SIDE
template <class Policy, class Input, class Stencil, class Output, class Predicate, class T>
IMPEL_HOST_DEVICE Output copy_replacing(Policy& policy, Input first, Input last, Stencil stencil,
                                        Output result, Predicate pred, const T& new_value) {
  const auto in = detail::input_for(policy, first, last);
  const auto test = detail::functor_for(policy, pred);
  using sided = plain_t<decltype(test)>;
  constexpr bool types_agree = std::is_same_v<value_t<Input>, fetched_t<T>>;
  if constexpr (types_agree ? !is_huge_type<value_t<Input>> : is_contiguous_iterator_v<Output>) {
    using written = value_t<std::conditional_t<types_agree, Input, Output>>;
    const replacing<written, sided, T> choose{test, new_value};
    return detail::write_n(policy, detail::map_view(choose, in.view, stencil), in.size, result);
  } else {
    // No one type is known to hold both the elements and their replacement, or a copy is too dear.
    using step = replace_at<decltype(in.view), Stencil, view_for_t<Policy, Output>, sided, T>;
    detail::for_each_index(
        policy, in.size, step{in.view, stencil, detail::view_for(policy, result), test, new_value});
    return detail::advanced(result, in.size);
  }
}

IMPEL_KERNELS_END
}  // namespace detail

/// Assigns `new_value` to each element that satisfies `pred`.
/// \pre The elements can be assigned `new_value`.
/// \like transform
IMPEL_ALGORITHM(replace_if, {role::start, role::end, role::beside}, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Predicate, class T>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Iterator first, Iterator last, Predicate pred,
                                    const T& new_value) {
    detail::write_n_if(policy, repeated<T>{new_value}, detail::length_of(first, last), first,
                       detail::view_for(policy, first), pred);
  }

  /// The same where the counterpart in `stencil` satisfies `pred`.
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Stencil, class Predicate, class T>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Iterator first, Iterator last, Stencil stencil,
                                    Predicate pred, const T& new_value) {
    detail::write_n_if(policy, repeated<T>{new_value}, detail::length_of(first, last), first,
                       detail::view_for(policy, stencil), pred);
  }
};

/// Copies [first, last), with `new_value` in place of each element that satisfies `pred`.
/// \pre The output does not overlap the inputs.
/// \like transform
IMPEL_ALGORITHM(replace_copy_if, {role::start, role::end, role::beside, role::output},
                {role::start, role::end, role::output}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Output, class Predicate, class T>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input last, Output result,
                                      Predicate pred, const T& new_value) {
    return detail::copy_replacing(policy, first, last, no_view{}, result, pred, new_value);
  }

  /// The same where the counterpart in `stencil` satisfies `pred`.
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Stencil, class Output, class Predicate, class T>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input last, Stencil stencil,
                                      Output result, Predicate pred, const T& new_value) {
    return detail::copy_replacing(policy, first, last, detail::view_for(policy, stencil), result,
                                  pred, new_value);
  }
};

/// Assigns `new_value` to each element that equals `old_value`.
/// \like replace_if
IMPEL_ALGORITHM(replace, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Old, class New>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Iterator first, Iterator last,
                                    const Old& old_value, const New& new_value) {
    call<replace_if_algorithm, Policy>::run(policy, first, last,
                                            equals<value_t<Iterator>, Old>{old_value}, new_value);
  }
};

/// Copies [first, last), with `new_value` in place of `old_value`.
/// \like replace_copy_if
IMPEL_ALGORITHM(replace_copy, {role::start, role::end, role::output}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Output, class Old, class New>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input last, Output result,
                                      const Old& old_value, const New& new_value) {
    return call<replace_copy_if_algorithm, Policy>::run(
        policy, first, last, result, equals<value_t<Input>, Old>{old_value}, new_value);
  }
};

IMPEL_NAMESPACE_END
