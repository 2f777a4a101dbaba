// Builds an iterator that differs from another in only a few operations.
#pragma once

#include "box.h"
#include "iterator_facade.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// `Given`, or `Default::type` when it is use_default. `Default` is instantiated only then.
template <class Given, class Default>
using given_or =
    typename std::conditional_t<std::is_same_v<Given, use_default>, Default, type_box<Given>>::type;

template <class Base>
struct base_difference {
  using type = difference_t<Base>;
};

template <class Derived, class Base, class Value, class System, class Traversal, class Reference,
          class Difference>
using adaptor_facade = iterator_facade<
    Derived, given_or<Value, iterator_value<Base>>, given_or<System, iterator_system<Base>>,
    given_or<Traversal, iterator_traversal<Base>>,
    given_or<Reference,
             std::conditional_t<std::is_same_v<Value, use_default>, iterator_reference<Base>,
                                std::add_lvalue_reference<Value>>>,
    given_or<Difference, base_difference<Base>>>;

template <class From, class To>
using if_converts = std::enable_if_t<std::is_convertible_v<From, To>, int>;

}  // namespace detail

/// An iterator_facade that holds a `Base` and forwards to it every core operation that `Derived`
/// does not define. Each use_default is taken from `Base`.
template <class Derived, class Base, class Value = use_default, class System = use_default,
          class Traversal = use_default, class Reference = use_default,
          class Difference = use_default>
class iterator_adaptor : public detail::adaptor_facade<Derived, Base, Value, System, Traversal,
                                                       Reference, Difference> {
 protected:
  using super_t = typename iterator_adaptor::iterator_facade_;
  using iterator_adaptor_ = iterator_adaptor;

 public:
  using base_type = Base;
  using reference = typename super_t::reference;
  using difference_type = typename super_t::difference_type;

  iterator_adaptor() = default;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE explicit iterator_adaptor(const Base& base) : base_(base) {}

  IMPEL_HOST_DEVICE const Base& base() const { return base_.held; }

 protected:
  IMPEL_HOST_DEVICE const Base& base_reference() const { return base_.held; }
  IMPEL_HOST_DEVICE Base& base_reference() { return base_.held; }

 private:
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE reference dereference() const { return *base_.held; }

  IMPEL_ANY_SIDE
  template <class Other>
  IMPEL_HOST_DEVICE bool equal(const Other& other) const {
    return base_.held == other.base();
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void increment() { ++base_.held; }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void decrement() { --base_.held; }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void advance(difference_type n) {
    if constexpr (std::is_arithmetic_v<Base>) {
      base_.held = static_cast<Base>(base_.held + static_cast<Base>(n));
    } else {
      base_.held += n;
    }
  }

  IMPEL_ANY_SIDE
  template <class Other>
  IMPEL_HOST_DEVICE difference_type distance_to(const Other& other) const {
    return static_cast<difference_type>(other.base() - base_.held);
  }

  detail::box<Base, true> base_;

  // Friends come last in every iterator: nvcc ignores an IMPEL_ANY_SIDE that follows one.
  friend class iterator_core_access;
};

IMPEL_NAMESPACE_END
