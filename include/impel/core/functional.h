// Function objects for the built-in operators, and `min` and `max`.
#pragma once

#include "operator_kind.h"

IMPEL_NAMESPACE_BEGIN

/// Gives a functor the typedefs that old adaptors ask for.
template <class Argument, class Result>
struct unary_function {
  using argument_type = Argument;
  using result_type = Result;
};

template <class First, class Second, class Result>
struct binary_function {
  using first_argument_type = First;
  using second_argument_type = Second;
  using result_type = Result;
};

// Each functor `name<T>` takes operands of type T; `name<>` takes any that have the operator.
// The typedefs are members, since a shared empty base would cost space in composed functors.

#define IMPEL_BINARY_FUNCTOR(name, Result, op)                                    \
  template <class T = void>                                                       \
  struct name {                                                                   \
    using first_argument_type = T;                                                \
    using second_argument_type = T;                                               \
    using result_type = Result;                                                   \
    IMPEL_ANY_SIDE                                                                \
    IMPEL_HOST_DEVICE constexpr Result operator()(const T& a, const T& b) const { \
      return static_cast<Result>(a op b);                                         \
    }                                                                             \
  };                                                                              \
  template <>                                                                     \
  struct name<void> {                                                             \
    using is_transparent = void;                                                  \
    IMPEL_ANY_SIDE                                                                \
    template <class A, class B>                                                   \
    IMPEL_HOST_DEVICE constexpr auto operator()(A&& a, B&& b) const               \
        -> decltype(static_cast<A&&>(a) op static_cast<B&&>(b)) {                 \
      return static_cast<A&&>(a) op static_cast<B&&>(b);                          \
    }                                                                             \
  };                                                                              \
  template <>                                                                     \
  inline constexpr detail::operator_kind detail::kind_of_template<name> =         \
      detail::operator_kind::name;

#define IMPEL_UNARY_FUNCTOR(name, Result, expression)                                  \
  template <class T = void>                                                            \
  struct name {                                                                        \
    using argument_type = T;                                                           \
    using result_type = Result;                                                        \
    IMPEL_ANY_SIDE                                                                     \
    IMPEL_HOST_DEVICE constexpr Result operator()(const T& a) const {                  \
      return static_cast<Result>(expression);                                          \
    }                                                                                  \
  };                                                                                   \
  template <>                                                                          \
  struct name<void> {                                                                  \
    using is_transparent = void;                                                       \
    IMPEL_ANY_SIDE                                                                     \
    template <class A>                                                                 \
    IMPEL_HOST_DEVICE constexpr auto operator()(A&& a) const -> decltype(expression) { \
      return expression;                                                               \
    }                                                                                  \
  };

// These return a copy of one operand, so the result outlives both.
#define IMPEL_CHOOSING_FUNCTOR(name, choice)                                                  \
  template <class T = void>                                                                   \
  struct name {                                                                               \
    using first_argument_type = T;                                                            \
    using second_argument_type = T;                                                           \
    using result_type = T;                                                                    \
    IMPEL_ANY_SIDE                                                                            \
    IMPEL_HOST_DEVICE constexpr T operator()(const T& a, const T& b) const { return choice; } \
  };                                                                                          \
  template <>                                                                                 \
  struct name<void> {                                                                         \
    using is_transparent = void;                                                              \
    IMPEL_ANY_SIDE                                                                            \
    template <class A, class B>                                                               \
    IMPEL_HOST_DEVICE constexpr std::common_type_t<A, B> operator()(const A& a,               \
                                                                    const B& b) const {       \
      return name<std::common_type_t<A, B>>{}(a, b);                                          \
    }                                                                                         \
  };                                                                                          \
  template <>                                                                                 \
  inline constexpr detail::operator_kind detail::kind_of_template<name> =                     \
      detail::operator_kind::name;

// Mixed operands convert as they would in the caller's own expression, and as quietly as they do
// in the standard library's functors.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wfloat-conversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wsign-compare"

/// The operators as functors. With no `T`, each takes operands of any types.
IMPEL_BINARY_FUNCTOR(plus, T, +)
IMPEL_BINARY_FUNCTOR(minus, T, -)
IMPEL_BINARY_FUNCTOR(multiplies, T, *)
IMPEL_BINARY_FUNCTOR(divides, T, /)
IMPEL_BINARY_FUNCTOR(modulus, T, %)
IMPEL_BINARY_FUNCTOR(equal_to, bool, ==)
IMPEL_BINARY_FUNCTOR(not_equal_to, bool, !=)
IMPEL_BINARY_FUNCTOR(less, bool, <)
IMPEL_BINARY_FUNCTOR(greater, bool, >)
IMPEL_BINARY_FUNCTOR(less_equal, bool, <=)
IMPEL_BINARY_FUNCTOR(greater_equal, bool, >=)
IMPEL_BINARY_FUNCTOR(logical_and, bool, &&)
IMPEL_BINARY_FUNCTOR(logical_or, bool, ||)
IMPEL_BINARY_FUNCTOR(bit_and, T, &)
IMPEL_BINARY_FUNCTOR(bit_or, T, |)
IMPEL_BINARY_FUNCTOR(bit_xor, T, ^)

IMPEL_UNARY_FUNCTOR(negate, T, -a)
IMPEL_UNARY_FUNCTOR(square, T, (a * a))
IMPEL_UNARY_FUNCTOR(logical_not, bool, !a)
IMPEL_UNARY_FUNCTOR(bit_not, T, ~a)

/// The lesser and the greater of two values.
IMPEL_CHOOSING_FUNCTOR(minimum, a < b ? a : b)
IMPEL_CHOOSING_FUNCTOR(maximum, a < b ? b : a)

#pragma GCC diagnostic pop

#undef IMPEL_BINARY_FUNCTOR
#undef IMPEL_UNARY_FUNCTOR
#undef IMPEL_CHOOSING_FUNCTOR

/// Returns its argument, as a `T`.
template <class T = void>
struct identity {
  using argument_type = T;
  using result_type = T;

  IMPEL_HOST_DEVICE constexpr const T& operator()(const T& value) const { return value; }
  IMPEL_HOST_DEVICE constexpr T& operator()(T& value) const { return value; }

  // By value, because the argument may be a temporary that a conversion made.
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE constexpr T operator()(T&& value) const { return static_cast<T&&>(value); }
};

template <class T>
struct identity<const T> : identity<T> {};

template <>
struct identity<void> {
  using is_transparent = void;

  template <class T>
  IMPEL_HOST_DEVICE constexpr T&& operator()(T&& value) const {
    return static_cast<T&&>(value);
  }
};

/// Returns its first argument.
template <class First = void, class Second = void>
struct project1st : binary_function<First, Second, First> {
  IMPEL_HOST_DEVICE constexpr const First& operator()(const First& a, const Second& /*b*/) const {
    return a;
  }
};

template <>
struct project1st<void, void> {
  using is_transparent = void;

  template <class A, class B>
  IMPEL_HOST_DEVICE constexpr A&& operator()(A&& a, B&& /*b*/) const {
    return static_cast<A&&>(a);
  }
};

/// Returns its second argument.
template <class First = void, class Second = void>
struct project2nd : binary_function<First, Second, Second> {
  IMPEL_HOST_DEVICE constexpr const Second& operator()(const First& /*a*/, const Second& b) const {
    return b;
  }
};

template <>
struct project2nd<void, void> {
  using is_transparent = void;

  template <class A, class B>
  IMPEL_HOST_DEVICE constexpr B&& operator()(A&& /*a*/, B&& b) const {
    return static_cast<B&&>(b);
  }
};

/// The negation of a predicate of any number of arguments.
template <class Predicate>
struct negated {
  mutable Predicate predicate;

  IMPEL_ANY_SIDE
  template <class... Args>
  IMPEL_HOST_DEVICE constexpr bool operator()(Args&&... args) const {
    if constexpr (detail::wants_members<Predicate, Args...>) {
      return detail::call_on_members(*this, static_cast<Args&&>(args)...);
    } else {
      return !static_cast<bool>(predicate(static_cast<Args&&>(args)...));
    }
  }
};

IMPEL_ANY_SIDE
template <class Predicate>
IMPEL_HOST_DEVICE constexpr negated<Predicate> not_fn(Predicate predicate) {
  return {static_cast<Predicate&&>(predicate)};
}

/// The older names of `negated` and `not_fn`.
template <class Predicate>
struct unary_negate : negated<Predicate> {
  using result_type = bool;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE constexpr explicit unary_negate(Predicate original)
      : negated<Predicate>{static_cast<Predicate&&>(original)} {}
};

template <class Predicate>
using binary_negate = unary_negate<Predicate>;

IMPEL_ANY_SIDE
template <class Predicate>
IMPEL_HOST_DEVICE constexpr unary_negate<Predicate> not1(const Predicate& predicate) {
  return unary_negate<Predicate>(predicate);
}

template <class Predicate>
IMPEL_HOST_DEVICE constexpr binary_negate<Predicate> not2(const Predicate& predicate) {
  return impel::not1(predicate);
}

/// The smaller of two values under `precedes`; `a` if they are equivalent.
IMPEL_ANY_SIDE
template <class T, class Less>
IMPEL_HOST_DEVICE constexpr T(min)(const T& a, const T& b, Less precedes) {
  return precedes(b, a) ? b : a;
}

/// The larger of two values under `precedes`; `a` if they are equivalent.
IMPEL_ANY_SIDE
template <class T, class Less>
IMPEL_HOST_DEVICE constexpr T(max)(const T& a, const T& b, Less precedes) {
  return precedes(a, b) ? b : a;
}

// Overloads and not a default argument, so that `min<int>` can be passed as an operator.
IMPEL_ANY_SIDE
template <class T>
IMPEL_HOST_DEVICE constexpr T(min)(const T& a, const T& b) {
  return (impel::min)(a, b, less<>{});
}

IMPEL_ANY_SIDE
template <class T>
IMPEL_HOST_DEVICE constexpr T(max)(const T& a, const T& b) {
  return (impel::max)(a, b, less<>{});
}

IMPEL_NAMESPACE_END
