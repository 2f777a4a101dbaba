// Functors written as expressions, such as `_1 * 2 + _2`.
#pragma once

#include "tuple.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::expressions {

/// Stands for argument `Index`. A temporary is copied, since the expression may use it again.
template <std::size_t Index>
struct argument {
  IMPEL_ANY_SIDE
  template <class... Args>
  IMPEL_HOST_DEVICE constexpr decltype(auto) operator()(Args&&... args) const {
    static_assert(Index < sizeof...(Args),
                  "impel: the expression names a placeholder beyond the arguments that it gets.");
    return static_cast<tuple_element_t<Index, tuple<Args...>>>(
        impel::get<Index>(impel::tie(args...)));
  }
};

template <class T>
struct constant {
  tuple<T> value;

  template <class... Args>
  IMPEL_HOST_DEVICE constexpr const T& operator()(Args&&... /*args*/) const {
    return impel::get<0>(value);
  }
};

struct both;
struct either;

/// Not a `tuple`: libcu++'s asks whether its elements can be assigned to, and assigning to an
/// expression makes a longer one.
template <class First, class... Second>
struct operand_list {
  First first;
};
template <class First, class Second>
struct operand_list<First, Second> {
  First first;
  Second second;
};

/// An operator and its operands, all held by value so that an expression can be stored.
template <class Operator, class... Operands>
struct operation {
  operand_list<Operands...> operands;

  IMPEL_ANY_SIDE
  template <class... Args>
  IMPEL_HOST_DEVICE constexpr decltype(auto) operator()(Args&&... args) const {
    const auto& first = operands.first;
    if constexpr (sizeof...(Operands) == 1) {
      return evaluate(first(static_cast<Args&&>(args)...));
    } else if constexpr (std::is_same_v<Operator, both>) {
      return first(static_cast<Args&&>(args)...) && operands.second(static_cast<Args&&>(args)...);
    } else if constexpr (std::is_same_v<Operator, either>) {
      return first(static_cast<Args&&>(args)...) || operands.second(static_cast<Args&&>(args)...);
    } else {
      return evaluate(first(static_cast<Args&&>(args)...),
                      operands.second(static_cast<Args&&>(args)...));
    }
  }

 private:
  // Assigning to a temporary returns a reference to it, which must not outlive it.
  IMPEL_ANY_SIDE
  template <class First, class... Rest>
  IMPEL_HOST_DEVICE static constexpr decltype(auto) evaluate(First&& first, Rest&&... rest) {
    using result = decltype(Operator::apply(first, rest...));
    if constexpr (std::is_reference_v<result> && !std::is_reference_v<First>) {
      return plain_t<result>(Operator::apply(first, rest...));
    } else {
      return Operator::apply(first, rest...);
    }
  }
};

template <class Node>
struct expression;

template <class T>
inline constexpr bool is_expression = false;
template <class Node>
inline constexpr bool is_expression<expression<Node>> = true;

template <class T>
using operand_t = std::conditional_t<is_expression<T>, T, constant<std::decay_t<const T>>>;

IMPEL_ANY_SIDE
template <class Operator, class... Operands>
IMPEL_HOST_DEVICE constexpr auto combine(const Operands&... operands) {
  return expression<operation<Operator, operand_t<Operands>...>>{
      {{operand_t<Operands>{operands}...}}};
}

#define IMPEL_OPERATOR(name, formula)                                                         \
  struct name {                                                                               \
    IMPEL_ANY_SIDE                                                                            \
    template <class A, class... B>                                                            \
    IMPEL_HOST_DEVICE static constexpr decltype(auto) apply(A& a, [[maybe_unused]] B&... b) { \
      return formula;                                                                         \
    }                                                                                         \
  };

#define IMPEL_INFIX(name, op)                                                                  \
  IMPEL_OPERATOR(name, (a op... op b))                                                         \
  template <class A, class B, std::enable_if_t<is_expression<A> || is_expression<B>, int> = 0> \
  IMPEL_HOST_DEVICE constexpr auto operator op(const A& a, const B& b) {                       \
    return expressions::combine<name>(a, b);                                                   \
  }

#define IMPEL_PREFIX(name, op)                                              \
  IMPEL_OPERATOR(name, op a)                                                \
  template <class Node>                                                     \
  IMPEL_HOST_DEVICE constexpr auto operator op(const expression<Node>& a) { \
    return expressions::combine<name>(a);                                   \
  }

#define IMPEL_POSTFIX(name, op)                                                  \
  IMPEL_OPERATOR(name, a op)                                                     \
  template <class Node>                                                          \
  IMPEL_HOST_DEVICE constexpr auto operator op(const expression<Node>& a, int) { \
    return expressions::combine<name>(a);                                        \
  }

// A literal operand is no longer a constant here, so `_1 < 3` would warn where `x < 3` does not.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wfloat-conversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wsign-compare"

IMPEL_OPERATOR(assign, (a = ... = b))
IMPEL_INFIX(add, +)
IMPEL_INFIX(subtract, -)
IMPEL_INFIX(multiply, *)
IMPEL_INFIX(divide, /)
IMPEL_INFIX(remainder, %)
IMPEL_INFIX(and_bits, &)
IMPEL_INFIX(or_bits, |)
IMPEL_INFIX(xor_bits, ^)
IMPEL_INFIX(shift_left, <<)
IMPEL_INFIX(shift_right, >>)
IMPEL_INFIX(add_to, +=)
IMPEL_INFIX(subtract_from, -=)
IMPEL_INFIX(multiply_by, *=)
IMPEL_INFIX(divide_by, /=)
IMPEL_INFIX(keep_remainder, %=)
IMPEL_INFIX(and_into, &=)
IMPEL_INFIX(or_into, |=)
IMPEL_INFIX(xor_into, ^=)
IMPEL_INFIX(shift_left_by, <<=)
IMPEL_INFIX(shift_right_by, >>=)
IMPEL_INFIX(is_equal, ==)
IMPEL_INFIX(is_unequal, !=)
IMPEL_INFIX(is_less, <)
IMPEL_INFIX(is_greater, >)
IMPEL_INFIX(is_at_most, <=)
IMPEL_INFIX(is_at_least, >=)
IMPEL_INFIX(both, &&)
IMPEL_INFIX(either, ||)
IMPEL_PREFIX(promote, +)
IMPEL_PREFIX(change_sign, -)
IMPEL_PREFIX(deny, !)
IMPEL_PREFIX(flip_bits, ~)
IMPEL_PREFIX(increment, ++)
IMPEL_PREFIX(decrement, --)
IMPEL_POSTFIX(increment_after, ++)
IMPEL_POSTFIX(decrement_after, --)

#pragma GCC diagnostic pop

#undef IMPEL_POSTFIX
#undef IMPEL_PREFIX
#undef IMPEL_INFIX
#undef IMPEL_OPERATOR

/// A functor that operators combine into larger ones.
template <class Node>
struct expression : Node {
  template <class Value>
  IMPEL_HOST_DEVICE constexpr auto operator=(const Value& value) const {
    return expressions::combine<assign>(*this, value);
  }
};

template <std::size_t Index>
using placeholder = expression<argument<Index>>;

}  // namespace detail::expressions

namespace placeholders {

/// `_1` stands for a functor's first argument, `_2` for its second, and so on.
IMPEL_CONSTANT detail::expressions::placeholder<0> _1{};
IMPEL_CONSTANT detail::expressions::placeholder<1> _2{};
IMPEL_CONSTANT detail::expressions::placeholder<2> _3{};
IMPEL_CONSTANT detail::expressions::placeholder<3> _4{};
IMPEL_CONSTANT detail::expressions::placeholder<4> _5{};
IMPEL_CONSTANT detail::expressions::placeholder<5> _6{};
IMPEL_CONSTANT detail::expressions::placeholder<6> _7{};
IMPEL_CONSTANT detail::expressions::placeholder<7> _8{};
IMPEL_CONSTANT detail::expressions::placeholder<8> _9{};
IMPEL_CONSTANT detail::expressions::placeholder<9> _10{};

}  // namespace placeholders
IMPEL_NAMESPACE_END
