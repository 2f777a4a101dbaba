// What `tuple` and `pair` share: element access, assignment, comparison and swapping, among
// themselves and with the tuples and pairs of other libraries.
#pragma once

#include "swap.h"

#if IMPEL_CUDA_STD_VOCABULARY
#include <cuda/std/tuple>
#endif

// The members that the compiler would write. nvcc warns when implicit ones reach host-only code.
#define IMPEL_DEFAULT_COPYING(type)                             \
  IMPEL_ANY_SIDE                                                \
  type(const type&) = default;                                  \
  IMPEL_ANY_SIDE                                                \
  type(type&&) = default; /* NOLINT(*-noexcept-*) */            \
  IMPEL_ANY_SIDE                                                \
  type& operator=(const type&) = default;                       \
  IMPEL_ANY_SIDE                                                \
  type& operator=(type&&) = default; /* NOLINT(*-noexcept-*) */ \
  IMPEL_ANY_SIDE                                                \
  ~type() = default

IMPEL_NAMESPACE_BEGIN
namespace detail::tuples {

/// The base of `tuple` and `pair`. Naming `Self` keeps nested ones from needing padding.
template <class Self>
struct family {
  using family_member = Self;
};

template <class T>
using member_t = typename plain_t<T>::family_member;

template <class T>
inline constexpr bool is_own = is_valid<member_t, T>;

/// The number of elements of a tuple or pair from any library, and -1 for other types.
template <class T, class = void>
inline constexpr int listed_size = -1;
template <template <class...> class Tuple, class... Ts>
inline constexpr int listed_size<
    Tuple<Ts...>, std::enable_if_t<std::tuple_size<Tuple<Ts...>>::value == sizeof...(Ts)>> =
    static_cast<int>(sizeof...(Ts));

/// The same, also for references and for classes derived from `tuple` or `pair`.
template <class T, class = void>
inline constexpr int arity = listed_size<plain_t<T>>;
template <class T>
inline constexpr int arity<T, std::void_t<member_t<T>>> = listed_size<member_t<T>>;

template <class T>
inline constexpr bool is_foreign = !is_own<T> && arity<T> >= 0;

/// Whether `T` is libcu++'s tuple or pair, in a program that has those for `tuple` and `pair`.
template <class T>
inline constexpr bool is_cuda_std = false;
#if IMPEL_CUDA_STD_VOCABULARY
template <class... Ts>
inline constexpr bool is_cuda_std<::cuda::std::tuple<Ts...>> = true;
template <class First, class Second>
inline constexpr bool is_cuda_std<::cuda::std::pair<First, Second>> = true;
#endif

template <class T>
using positions_of = std::make_index_sequence<static_cast<std::size_t>(arity<T>)>;

/// `U&&`, except that a number is cast to the number `T`, which the caller asked for by name.
template <class T, class U>
using passed_t = std::conditional_t<std::is_arithmetic_v<T> && std::is_arithmetic_v<plain_t<U>>,
                                    std::remove_cv_t<T>, U&&>;

/// One element of a tuple. Overload resolution finds it among the bases without recursion.
template <std::size_t Index, class T, bool = std::is_reference_v<T>>
struct leaf {
  T element;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE constexpr leaf() : element() {}

  IMPEL_ANY_SIDE
  template <class U>
  IMPEL_HOST_DEVICE constexpr leaf(std::in_place_t /*tag*/, U&& value)
      : element(static_cast<passed_t<T, U>>(value)) {}

  IMPEL_DEFAULT_COPYING(leaf);
};

template <std::size_t Index, class T>
struct leaf<Index, T, true> {
  T element;

  IMPEL_ANY_SIDE
  template <class U>
  IMPEL_HOST_DEVICE constexpr leaf(std::in_place_t /*tag*/, U&& value)
      : element(static_cast<U&&>(value)) {}

  leaf(const leaf&) = default;
  leaf(leaf&&) noexcept = default;
  ~leaf() = default;

  // This also serves for rvalues: a temporary tuple does not own what it refers to.
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE constexpr leaf& operator=(const leaf& other) {
    element = other.element;
    return *this;
  }
};

template <class T>
using second_t = typename plain_t<T>::second_type;

template <class T>
inline constexpr bool is_pair = arity<T> == 2 && is_valid<second_t, T>;

/// Moves a member out of an rvalue `Owner`, unless it is `Declared` as an lvalue reference.
template <class Owner, class Declared, class T>
IMPEL_HOST_DEVICE constexpr decltype(auto) forward_member(T& member) {
  constexpr bool stays = std::is_reference_v<Owner> || std::is_lvalue_reference_v<Declared>;
  return static_cast<std::conditional_t<stays, T&, T&&>>(member);
}

// Kernels cannot call std::get, but they can name a pair's members.
template <std::size_t Index, class Pair>
IMPEL_HOST_DEVICE constexpr decltype(auto) pair_member(Pair&& pair) {
  static_assert(Index < 2, "impel: a pair has only the elements 0 and 1.");
  if constexpr (Index == 0) {
    return tuples::forward_member<Pair, decltype(pair.first)>(pair.first);
  } else {
    return tuples::forward_member<Pair, decltype(pair.second)>(pair.second);
  }
}

/// Element `Index` of a tuple. An element that is an lvalue reference stays one, even from an
/// rvalue.
template <std::size_t Index, class T, bool Refers>
IMPEL_HOST_DEVICE constexpr T& get(leaf<Index, T, Refers>& tuple) noexcept {
  return tuple.element;
}

template <std::size_t Index, class T, bool Refers>
IMPEL_HOST_DEVICE constexpr const T& get(const leaf<Index, T, Refers>& tuple) noexcept {
  return tuple.element;
}

template <std::size_t Index, class T, bool Refers>
IMPEL_HOST_DEVICE constexpr T&& get(leaf<Index, T, Refers>&& tuple) noexcept {
  return static_cast<T&&>(tuple.element);
}

template <std::size_t Index, class T, bool Refers>
IMPEL_HOST_DEVICE constexpr const T&& get(const leaf<Index, T, Refers>&& tuple) noexcept {
  return static_cast<const T&&>(tuple.element);
}

/// The one element of type `T`.
template <class T, std::size_t Index, bool Refers>
IMPEL_HOST_DEVICE constexpr T& get(leaf<Index, T, Refers>& tuple) noexcept {
  return tuple.element;
}

template <class T, std::size_t Index, bool Refers>
IMPEL_HOST_DEVICE constexpr const T& get(const leaf<Index, T, Refers>& tuple) noexcept {
  return tuple.element;
}

template <std::size_t Index, class Pair, std::enable_if_t<is_own<Pair> && is_pair<Pair>, int> = 0>
IMPEL_HOST_DEVICE constexpr decltype(auto) get(Pair&& pair) noexcept {
  return tuples::pair_member<Index>(static_cast<Pair&&>(pair));
}

IMPEL_ANY_SIDE
template <std::size_t Index, class Tuple>
IMPEL_HOST_DEVICE constexpr decltype(auto) foreign_element(Tuple&& tuple) {
  if constexpr (is_pair<Tuple>) {
    return tuples::pair_member<Index>(static_cast<Tuple&&>(tuple));
  } else {
    return get<Index>(static_cast<Tuple&&>(tuple));
  }
}

namespace any_library {

#if IMPEL_CUDA_STD_VOCABULARY
using ::cuda::std::get;
#else
using tuples::get;
#endif

/// Element `Index` of another library's tuple or pair.
template <std::size_t Index, class Tuple, std::enable_if_t<is_foreign<Tuple>, int> = 0>
IMPEL_HOST_DEVICE constexpr decltype(auto) get(Tuple&& tuple) noexcept {
  return tuples::foreign_element<Index>(static_cast<Tuple&&>(tuple));
}

}  // namespace any_library
}  // namespace detail::tuples

// Argument-dependent lookup ignores a directive, and so never takes our `get` for another's tuple.
using namespace detail::tuples::any_library;

namespace detail::tuples {

template <std::size_t Index, class Tuple>
using element_t = decltype(impel::get<Index>(std::declval<Tuple>()));

template <template <class...> class Test, class Source, class... Ts, std::size_t... Index>
std::bool_constant<(Test<Ts, element_t<Index, Source>>::value && ...)> test_elements(
    std::index_sequence<Index...>);

template <bool SameSize, template <class...> class Test, class Source, class... Ts>
inline constexpr bool all_if = false;
template <template <class...> class Test, class Source, class... Ts>
inline constexpr bool all_if<true, Test, Source, Ts...> =
    decltype(tuples::test_elements<Test, Source, Ts...>(std::index_sequence_for<Ts...>{}))::value;

/// Whether `Source` has one element for each of `Ts`, and `Test<T, element>` holds for each.
template <template <class...> class Test, class Source, class... Ts>
inline constexpr bool all_from =
    all_if<arity<Source> == static_cast<int>(sizeof...(Ts)), Test, Source, Ts...>;

template <class To, class From>
using accepts = std::is_convertible<From, To>;

/// Whether `Target`, which has the elements `Us`, is another library's and can hold `Source`'s.
template <class Target, class Source, class... Us>
using if_exports = std::enable_if_t<
    all_if<is_foreign<Target> && arity<Target> == arity<Source>, accepts, Source, Us...>, int>;

/// Whether `Target` can refer to `Source`'s elements, as in `std::tie(a, b) = source`.
template <class Target, class Source, class... Us>
using if_lends =
    std::enable_if_t<(std::is_lvalue_reference_v<Us> && ...), if_exports<Target, Source&, Us...>>;

/// Whether `Proxy`, such as a device_reference, stands for a tuple that can be assigned through
/// `Ts`.
template <class Proxy, class... Ts>
using if_whole_proxy =
    std::enable_if_t<all_from<std::is_assignable, typename Proxy::value_type, const Ts&...> &&
                         std::is_convertible_v<const Proxy&, typename Proxy::value_type>,
                     int>;

/// Which arguments `Self`, a tuple of `Ts`, can be made from.
template <class Self, class... Ts>
struct takes {
  IMPEL_HOST_DEVICE static constexpr bool nothing() {
    return (std::is_default_constructible_v<Ts> && ...);
  }

  IMPEL_HOST_DEVICE static constexpr bool copies() {
    return sizeof...(Ts) > 0 && (std::is_constructible_v<Ts, const Ts&> && ...);
  }

  /// Whether `Us` make one element each. A lone one must convert implicitly, as the tuple does.
  template <class... Us>
  IMPEL_HOST_DEVICE static constexpr bool values() {
    if constexpr (sizeof...(Us) != sizeof...(Ts) || sizeof...(Us) == 0) {
      return false;
    } else if constexpr (sizeof...(Us) > 1) {
      return (std::is_constructible_v<Ts, Us> && ...);
    } else if constexpr ((std::is_same_v<plain_t<Us>, Self> && ...)) {
      return false;
    } else {
      return (std::is_convertible_v<Us, Ts> && ...);
    }
  }

  /// Whether `Other` is to be taken apart, and its elements pass `Test`.
  template <template <class...> class Test, class Other>
  IMPEL_HOST_DEVICE static constexpr bool elements_of() {
    if constexpr (std::is_same_v<plain_t<Other>, Self>) {
      return false;
    } else if constexpr (values<Other>()) {
      return false;
    } else {
      return all_from<Test, Other, Ts...>;
    }
  }
};

IMPEL_ANY_SIDE
template <class Target, class Source, std::size_t... Index>
IMPEL_HOST_DEVICE constexpr Target rebuild(Source&& source, std::index_sequence<Index...> /*all*/) {
  return Target(impel::get<Index>(static_cast<Source&&>(source))...);
}

IMPEL_ANY_SIDE
template <class Target, class Source, std::size_t... Index>
IMPEL_HOST_DEVICE constexpr void assign(Target& target, Source&& source,
                                        std::index_sequence<Index...> /*all*/) {
  (void(impel::get<Index>(target) =
            static_cast<passed_t<plain_t<element_t<Index, Target&>>, element_t<Index, Source>>>(
                impel::get<Index>(static_cast<Source&&>(source)))),
   ...);
}

template <class A, class B, std::size_t... Index>
IMPEL_HOST_DEVICE constexpr void swap_each(A& a, B& b, std::index_sequence<Index...> /*all*/) {
  (detail::swap_values(impel::get<Index>(a), impel::get<Index>(b)), ...);
}

IMPEL_ANY_SIDE
template <class A, class B, std::size_t... Index>
IMPEL_HOST_DEVICE constexpr bool all_equal(const A& a, const B& b,
                                           std::index_sequence<Index...> /*all*/) {
  return (static_cast<bool>(impel::get<Index>(a) == impel::get<Index>(b)) && ...);
}

IMPEL_ANY_SIDE
template <class A, class B, std::size_t... Index>
IMPEL_HOST_DEVICE constexpr bool precedes(const A& a, const B& b,
                                          std::index_sequence<Index...> /*all*/) {
  bool before = false;
  // Stops at the first element that differs. The last needs only one comparison.
  (void)(((before = static_cast<bool>(impel::get<Index>(a) < impel::get<Index>(b))) ||
          Index + 1 == sizeof...(Index) ||
          static_cast<bool>(impel::get<Index>(b) < impel::get<Index>(a))) ||
         ...);
  return before;
}

template <class A, class B>
using if_matching = std::enable_if_t<(is_own<A> || is_own<B>)&&arity<A> == arity<B>, int>;

template <class A, class B>
using if_swappable =
    std::enable_if_t<(is_own<A> || is_own<B> || is_cuda_std<plain_t<A>>)&&arity<A> == arity<B>,
                     int>;

template <class A, class B, if_matching<A, B> = 0>
IMPEL_HOST_DEVICE constexpr bool operator==(const A& a, const B& b) {
  return tuples::all_equal(a, b, positions_of<A>{});
}

template <class A, class B, if_matching<A, B> = 0>
IMPEL_HOST_DEVICE constexpr bool operator!=(const A& a, const B& b) {
  return !tuples::all_equal(a, b, positions_of<A>{});
}

template <class A, class B, if_matching<A, B> = 0>
IMPEL_HOST_DEVICE constexpr bool operator<(const A& a, const B& b) {
  return tuples::precedes(a, b, positions_of<A>{});
}

template <class A, class B, if_matching<A, B> = 0>
IMPEL_HOST_DEVICE constexpr bool operator>(const A& a, const B& b) {
  return tuples::precedes(b, a, positions_of<A>{});
}

template <class A, class B, if_matching<A, B> = 0>
IMPEL_HOST_DEVICE constexpr bool operator<=(const A& a, const B& b) {
  return !tuples::precedes(b, a, positions_of<A>{});
}

template <class A, class B, if_matching<A, B> = 0>
IMPEL_HOST_DEVICE constexpr bool operator>=(const A& a, const B& b) {
  return !tuples::precedes(a, b, positions_of<A>{});
}

template <class Tuple>
using vocabulary_size = decltype(IMPEL_VOCABULARY::tuple_size<Tuple>::value);

}  // namespace detail::tuples

/// Exchanges the elements of two tuples or pairs, or what their references refer to.
template <
    class A, class B, detail::tuples::if_swappable<A, B> = 0,
    std::enable_if_t<!std::is_same_v<A&, B&> || !std::is_reference_v<A> || !std::is_reference_v<B>,
                     int> = 0>
IMPEL_HOST_DEVICE constexpr void swap(A&& a, B&& b) {
  detail::tuples::swap_each(a, b, detail::tuples::positions_of<A>{});
}

// These two are classes even beside libcu++'s, since programs for older Thrust specialise them.

/// The number of elements of any library's tuple or pair.
template <class Tuple>
struct tuple_size
    : std::conditional_t<detail::is_valid<detail::tuples::vocabulary_size, Tuple>,
                         IMPEL_VOCABULARY::tuple_size<Tuple>, std::tuple_size<Tuple>> {};

/// The type of element `Index` of any library's tuple or pair.
template <std::size_t Index, class Tuple>
struct tuple_element : std::conditional_t<detail::is_valid<detail::tuples::vocabulary_size, Tuple>,
                                          IMPEL_VOCABULARY::tuple_element<Index, Tuple>,
                                          std::tuple_element<Index, Tuple>> {};

template <class Tuple>
inline constexpr std::size_t tuple_size_v = tuple_size<Tuple>::value;
template <std::size_t Index, class Tuple>
using tuple_element_t = typename tuple_element<Index, Tuple>::type;

IMPEL_NAMESPACE_END
