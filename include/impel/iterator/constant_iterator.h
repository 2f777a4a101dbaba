// One value, repeated without taking memory.
#pragma once

#include "counting_iterator.h"

IMPEL_NAMESPACE_BEGIN

/// Yields the same value at every position. Only the position takes part in comparisons.
template <class Value, class Incrementable = use_default, class System = use_default>
class constant_iterator
    : public iterator_adaptor<
          constant_iterator<Value, Incrementable, System>,
          counting_iterator<detail::given_or<Incrementable, detail::type_box<std::ptrdiff_t>>,
                            System>,
          Value, use_default, use_default, Value> {
  using adaptor = typename constant_iterator::iterator_adaptor_;
  using counter = typename adaptor::base_type;
  using position = typename counter::value_type;

 public:
  // NOLINTBEGIN(google-explicit-constructor): these convert in Thrust.
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE constant_iterator() : adaptor(counter()), value_() {}

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE constant_iterator(const Value& value, const position& at = position())
      : adaptor(counter(at)), value_(value) {}

  IMPEL_ANY_SIDE
  template <class OtherValue, class OtherPosition>
  IMPEL_HOST_DEVICE constant_iterator(const OtherValue& value, const OtherPosition& at)
      : adaptor(counter(static_cast<position>(at))), value_(static_cast<Value>(value)) {}

  IMPEL_ANY_SIDE
  template <class Other, detail::if_system_converts<Other, System> = 0>
  IMPEL_HOST_DEVICE constant_iterator(const constant_iterator<Value, Incrementable, Other>& other)
      : adaptor(other.base()), value_(other.value()) {}
  // NOLINTEND(google-explicit-constructor)

  IMPEL_HOST_DEVICE const Value& value() const { return value_.held; }

 protected:
  IMPEL_HOST_DEVICE const Value& value_reference() const { return value_.held; }
  IMPEL_HOST_DEVICE Value& value_reference() { return value_.held; }

 private:
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE Value dereference() const { return value_.held; }

  detail::box<std::remove_cv_t<Value>> value_;

  friend class iterator_core_access;
};

template <class Value>
constant_iterator(Value) -> constant_iterator<Value>;

IMPEL_ANY_SIDE
template <class Value>
IMPEL_HOST_DEVICE constant_iterator<Value> make_constant_iterator(Value value) {
  return constant_iterator<Value>(value);
}

IMPEL_ANY_SIDE
template <class Value, class Position>
IMPEL_HOST_DEVICE constant_iterator<Value, Position> make_constant_iterator(Value value,
                                                                            Position at) {
  return constant_iterator<Value, Position>(value, at);
}

template <class Value, class Incrementable, class System>
struct detail::view_maker<constant_iterator<Value, Incrementable, System>> {
  IMPEL_ANY_SIDE
  template <side, class Iterator>
  static IMPEL_HOST_DEVICE repeated<std::remove_cv_t<Value>> make(const Iterator& iterator) {
    return {iterator.value()};
  }
};

IMPEL_NAMESPACE_END
