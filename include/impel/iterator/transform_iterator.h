// A range seen through a function.
#pragma once

#include "iterator_adaptor.h"
#include "to_view.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// What the functor is called with: the element itself, or its value where there is only a proxy.
template <class Iterator>
using transform_argument_t = std::conditional_t<std::is_lvalue_reference_v<reference_t<Iterator>>,
                                                reference_t<Iterator>, const value_t<Iterator>&>;

/// Whether programs use a functor to read elements as values, though it returns references.
template <class Function>
inline constexpr bool reads_values = false;

/// The functor's result, as a value wherever a reference could point into a temporary argument, or
/// into the functor, of which each iterator has its own copy.
template <class Function, class Iterator>
struct transform_result {
  using result = result_t<Function, transform_argument_t<Iterator>>;
  using value = plain_t<result>;
  static constexpr bool writable = std::is_same_v<result, std::add_lvalue_reference_t<value>>;
  static constexpr bool sees_element = std::is_lvalue_reference_v<element_at_t<Iterator>> &&
                                       (std::is_same_v<value, value_t<Iterator>> ||
                                        !std::is_convertible_v<reference_t<Iterator>, value>);
  static constexpr bool lasts = std::conjunction_v<
      std::bool_constant<sees_element>, std::is_lvalue_reference<result>,
      std::disjunction<std::is_pointer<Function>, std::negation<copies_out_of<Function, value>>>>;
  using type = std::conditional_t<(writable || lasts) && !reads_values<Function>, result, value>;
};

template <class Reference>
struct referred_value {
  using type = plain_t<std::conditional_t<is_wrapped_reference<plain_t<Reference>>,
                                          raw_reference_t<Reference>, Reference>>;
};

template <class Derived, class Iterator, class Reference, class Value>
using transform_adaptor =
    iterator_adaptor<Derived, Iterator, given_or<Value, referred_value<Reference>>, use_default,
                     use_default, Reference>;

/// Calls `function` with the types that a transform_iterator settled on.
template <class Reference, class Value, class Argument, class Function>
struct typed_call {
  using lasting_result = raw_reference_t<Reference>;
  Function function;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE lasting_result operator()(Argument element) const {
    if constexpr (std::is_class_v<Reference> && std::is_lvalue_reference_v<Argument>) {
      // Another class, such as a string_view, may point into the result, so that must be no copy.
      using result = plain_t<decltype(function.template operator()<true>(element))>;
      constexpr bool is_elements_own =
          std::is_same_v<result, plain_t<Argument>> || !std::is_convertible_v<Argument, result>;
      constexpr bool keeps = is_elements_own && !std::is_same_v<result, plain_t<Reference>>;
      return call<keeps>(element);
    } else {
      return call<std::is_reference_v<Reference>>(element);
    }
  }

  IMPEL_ANY_SIDE
  template <bool KeepsReference, class Element>
  IMPEL_HOST_DEVICE IMPEL_INLINE lasting_result call(Element& element) const {
    if constexpr (needs_unwrapping<Reference>) {
      return impel::raw_reference_cast(
          static_cast<Reference>(function.template operator()<KeepsReference>(element)));
    } else {
      return static_cast<Reference>(function.template operator()<KeepsReference>(element));
    }
  }
};

template <class Reference, class Value, class Argument, class Function, class Base>
struct view_traits<mapped<typed_call<Reference, Value, Argument, Function>, Base>> {
  using reference = raw_reference_t<Reference>;
  using value = Value;
};

}  // namespace detail

/// Yields `function(*base)`, computed at each access. Give `Reference` where the result's type
/// cannot be asked, as with a `__device__` lambda that has no trailing return type.
template <class Function, class Iterator, class Reference = use_default, class Value = use_default>
class transform_iterator
    : public detail::transform_adaptor<
          transform_iterator<Function, Iterator, Reference, Value>, Iterator,
          detail::given_or<Reference, detail::transform_result<Function, Iterator>>, Value> {
  using adaptor = typename transform_iterator::iterator_adaptor_;

 public:
  transform_iterator() = default;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE transform_iterator(const Iterator& base, Function function)
      : adaptor(base), function_(function) {}

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE explicit transform_iterator(const Iterator& base)
      : adaptor(base), function_() {}

  IMPEL_ANY_SIDE
  template <class OtherFunction, class OtherIterator, class OtherReference, class OtherValue,
            detail::if_converts<OtherIterator, Iterator> = 0,
            detail::if_converts<OtherFunction, Function> = 0>
  IMPEL_HOST_DEVICE transform_iterator(  // NOLINT(google-explicit-constructor)
      const transform_iterator<OtherFunction, OtherIterator, OtherReference, OtherValue>& other)
      : transform_iterator(other.base(), other.functor()) {}

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE Function functor() const { return function_.held; }

 private:
  // The result is converted in the call's own expression, while a converted argument still lives.
  IMPEL_ANY_SIDE
  template <class Element>
  IMPEL_HOST_DEVICE IMPEL_INLINE typename adaptor::reference result_for(Element& element) const {
    using result = typename adaptor::reference;
    if constexpr (std::is_same_v<detail::unsided_t<Function>, Function> &&
                  !detail::wants_members<Function, Element&>) {
      return static_cast<result>(function_.held(element));
    } else {
      return static_cast<result>(
          detail::invoker<Function, std::is_reference_v<result>>{function_.held}(element));
    }
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE typename adaptor::reference dereference() const {
    detail::transform_argument_t<Iterator> element = *this->base();
    return result_for(element);
  }

  // Only an element that stays where it is can be given to the functor from here.
  using lasting_element = detail::element_at_t<Iterator>;
  static constexpr bool is_in_place =
      std::is_same_v<lasting_element, detail::reference_t<Iterator>>;

  IMPEL_ANY_SIDE
  template <bool InPlace = is_in_place, std::enable_if_t<InPlace, int> = 0>
  IMPEL_HOST_DEVICE typename adaptor::reference element_after(detail::index_t n) const {
    detail::transform_argument_t<Iterator> element = detail::element_at(this->base(), n);
    return result_for(element);
  }

  detail::box<Function> function_;

  friend class iterator_core_access;
};

IMPEL_ANY_SIDE
template <class Function, class Iterator>
IMPEL_HOST_DEVICE transform_iterator<Function, Iterator> make_transform_iterator(
    Iterator base, Function function) {
  return transform_iterator<Function, Iterator>(base, function);
}

template <class Function, class Base, class Reference, class Value>
struct detail::view_maker<transform_iterator<Function, Base, Reference, Value>> {
  IMPEL_ANY_SIDE
  template <side Side, class Iterator>
  static IMPEL_HOST_DEVICE auto make(const Iterator& iterator) {
    using call = typed_call<reference_t<Iterator>, value_t<Iterator>, transform_argument_t<Base>,
                            sided_function<Side, Function>>;
    return detail::map_view(call{{iterator.functor()}}, detail::to_view<Side>(iterator.base()));
  }
};

IMPEL_NAMESPACE_END
