// Recognises the functors of plain operators, from any library, so that fast paths can apply.
#pragma once

#include "sided_function.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

enum class operator_kind {
  other,
  plus,
  minus,
  multiplies,
  divides,
  modulus,
  minimum,
  maximum,
  equal_to,
  not_equal_to,
  less,
  greater,
  less_equal,
  greater_equal,
  logical_and,
  logical_or,
  bit_and,
  bit_or,
  bit_xor,
};

IMPEL_HOST_DEVICE constexpr bool is_plain_order(operator_kind kind) {
  return kind == operator_kind::less || kind == operator_kind::greater;
}

namespace spelling {

/// Moves `text` past `prefix` if it starts with it.
IMPEL_HOST_DEVICE constexpr bool skip(const char*& text, const char* prefix) {
  const char* rest = text;
  for (; *prefix != '\0'; ++prefix, ++rest) {
    if (*rest != *prefix) return false;
  }
  text = rest;
  return true;
}

IMPEL_HOST_DEVICE constexpr bool is_last_name(const char* text, const char* name) {
  return skip(text, name) && *text == ']';
}

/// Moves `text` past a standard library's versioning namespace, such as `__1::`.
IMPEL_HOST_DEVICE constexpr void skip_version(const char*& text) {
  if (!skip(text, "__")) return;
  while (*text != '\0' && !skip(text, "::")) ++text;
}

/// Reads a signature that ends as "... = cuda::std::__4::plus]".
IMPEL_HOST_DEVICE constexpr operator_kind parse(const char* text) {
  while (*text != '\0' && !skip(text, "= ")) ++text;
  const bool in_cuda = skip(text, "cuda::");
  if (!skip(text, "std::")) {
    skip_version(text);
    if (in_cuda && is_last_name(text, "minimum")) return operator_kind::minimum;
    if (in_cuda && is_last_name(text, "maximum")) return operator_kind::maximum;
    return operator_kind::other;
  }
  skip_version(text);
  if (is_last_name(text, "plus")) return operator_kind::plus;
  if (is_last_name(text, "minus")) return operator_kind::minus;
  if (is_last_name(text, "multiplies")) return operator_kind::multiplies;
  if (is_last_name(text, "divides")) return operator_kind::divides;
  if (is_last_name(text, "modulus")) return operator_kind::modulus;
  if (is_last_name(text, "equal_to")) return operator_kind::equal_to;
  if (is_last_name(text, "not_equal_to")) return operator_kind::not_equal_to;
  if (is_last_name(text, "less")) return operator_kind::less;
  if (is_last_name(text, "greater")) return operator_kind::greater;
  if (is_last_name(text, "less_equal")) return operator_kind::less_equal;
  if (is_last_name(text, "greater_equal")) return operator_kind::greater_equal;
  if (is_last_name(text, "logical_and")) return operator_kind::logical_and;
  if (is_last_name(text, "logical_or")) return operator_kind::logical_or;
  if (is_last_name(text, "bit_and")) return operator_kind::bit_and;
  if (is_last_name(text, "bit_or")) return operator_kind::bit_or;
  if (is_last_name(text, "bit_xor")) return operator_kind::bit_xor;
  return operator_kind::other;
}

// The spelled name is the one way to know a template without including or declaring it.
template <template <class> class Functor>
IMPEL_HOST_DEVICE constexpr auto kind_by_name() {
  return spelling::parse(__PRETTY_FUNCTION__);
}

}  // namespace spelling

/// This library's own functors specialise it; those of others go by their names.
template <template <class> class Functor>
inline constexpr operator_kind kind_of_template = spelling::kind_by_name<Functor>();

namespace enum_functor {

/// No program can have specialised a functor for this.
enum class untouched {};

template <class Functor>
using result_member = typename Functor::result_type;

template <class Functor, class Enum>
using usual_signature =
    std::enable_if_t<std::is_same_v<decltype(&Functor::operator()),
                                    bool (Functor::*)(const Enum&, const Enum&) const>>;

template <class Enum>
using has_fixed_type = decltype(Enum{0});

/// Zero is the only value that every enum holds.
template <class Enum, int Number>
inline constexpr int sample =
    is_valid<has_fixed_type, Enum> && !std::is_same_v<std::underlying_type_t<Enum>, bool> ? Number
                                                                                          : 0;

template <class Functor, class Enum, bool Descending, int A, int B>
using orders_pair = std::enable_if_t<Functor{}(static_cast<Enum>(A), static_cast<Enum>(B)) ==
                                     (Descending ? B < A : A < B)>;

template <class Functor, class Enum, class Descending, class... Number>
using orders_samples =
    std::void_t<orders_pair<Functor, Enum, Descending::value, sample<Enum, Number::value>,
                            sample<Enum, Number::value + 1>>...,
                orders_pair<Functor, Enum, Descending::value, sample<Enum, Number::value + 1>,
                            sample<Enum, Number::value>>...>;

/// Whether `Functor<Enum>` is the library's own `less` or `greater`, and no specialisation of the
/// program's. C++ cannot ask that, so it must look like the library's in every way that can be
/// seen: its members, its signature, and the constant answers that it gives.
template <template <class> class Functor, class Enum, int... Number>
IMPEL_HOST_DEVICE constexpr bool is_usual_order(std::integer_sequence<int, Number...> /*samples*/) {
  using functor = Functor<Enum>;
  if constexpr (is_valid<result_member, functor> != is_valid<result_member, Functor<untouched>> ||
                is_valid<usual_signature, functor, Enum> !=
                    is_valid<usual_signature, Functor<untouched>, untouched> ||
                !std::is_empty_v<functor>) {
    return false;
  } else {
    return is_valid<orders_samples, functor, Enum,
                    std::bool_constant<kind_of_template<Functor> == operator_kind::greater>,
                    std::integral_constant<int, Number>...>;
  }
}

}  // namespace enum_functor

template <template <class> class Functor, class Operand>
IMPEL_HOST_DEVICE constexpr operator_kind kind_of_functor() {
  constexpr operator_kind kind = kind_of_template<Functor>;
  if constexpr (std::is_enum_v<Operand> && is_plain_order(kind)) {
    return enum_functor::is_usual_order<Functor, Operand>(std::make_integer_sequence<int, 16>{})
               ? kind
               : operator_kind::other;
  } else {
    return kind;
  }
}

template <class Function, class T>
inline constexpr operator_kind kind_when_applied = operator_kind::other;
template <template <class> class Functor, class Operand, class T>
inline constexpr operator_kind kind_when_applied<Functor<Operand>, T> =
    std::is_void_v<Operand> || std::is_same_v<Operand, T>
        ? detail::kind_of_functor<Functor, Operand>()
        : operator_kind::other;

/// Which plain operator `Function` is on operands of type `T`. A functor of another operand type
/// converts first, and so is `other`.
template <class Function, class T>
inline constexpr operator_kind operator_kind_of =
    kind_when_applied<plain_t<unsided_t<plain_t<Function>>>, plain_t<T>>;

/// Whether `Less` is known to be a strict weak order, which `<` is not among NaNs.
template <class Key, class Less>
inline constexpr bool is_sure_order =
    std::is_integral_v<Key>&& detail::is_plain_order(operator_kind_of<Less, Key>);

}  // namespace detail
IMPEL_NAMESPACE_END
