// The `pair` of a program that does not take libcu++'s.
#pragma once

#include "tuple_like.h"

IMPEL_NAMESPACE_BEGIN

template <class First, class Second>
struct pair;

namespace detail::tuples {

template <class First, class Second>
struct pair_members : family<pair<First, Second>> {
  First first;
  Second second;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE constexpr pair_members() : first(), second() {}

  IMPEL_ANY_SIDE
  template <class A, class B>
  IMPEL_HOST_DEVICE constexpr pair_members(A&& a, B&& b)
      : first(static_cast<passed_t<First, A>>(a)), second(static_cast<passed_t<Second, B>>(b)) {}

  IMPEL_DEFAULT_COPYING(pair_members);
};

/// Assigns through the references. Pairs of values do without it, and so copy trivially.
template <class First, class Second>
struct referring_pair_members : pair_members<First, Second> {
  using pair_members<First, Second>::pair_members;

  referring_pair_members(const referring_pair_members&) = default;
  referring_pair_members(referring_pair_members&&) noexcept = default;
  ~referring_pair_members() = default;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE constexpr referring_pair_members& operator=(
      const referring_pair_members& other) {
    this->first = other.first;
    this->second = other.second;
    return *this;
  }
};

template <class First, class Second>
using pair_base =
    std::conditional_t<std::is_reference_v<First> || std::is_reference_v<Second>,
                       referring_pair_members<First, Second>, pair_members<First, Second>>;

}  // namespace detail::tuples

/// Two values, `first` and `second`. Converts from, and compares with, any library's pair or
/// tuple of two. Trivially copyable when its elements are.
template <class First, class Second>
struct pair : detail::tuples::pair_base<First, Second> {
 private:
  using base = detail::tuples::pair_base<First, Second>;

 public:
  using first_type = First;
  using second_type = Second;

  template <class A = First, class B = Second,
            std::enable_if_t<
                std::is_default_constructible_v<A> && std::is_default_constructible_v<B>, int> = 0>
  IMPEL_HOST_DEVICE constexpr pair() : base() {}

  IMPEL_HOST_DEVICE constexpr pair(const First& a, const Second& b) : base(a, b) {}

  template <class A = First, class B = Second,
            std::enable_if_t<
                std::is_constructible_v<First, A> && std::is_constructible_v<Second, B>, int> = 0>
  IMPEL_HOST_DEVICE constexpr pair(A&& a, B&& b) : base(static_cast<A&&>(a), static_cast<B&&>(b)) {}

  template <class Other, std::enable_if_t<!std::is_same_v<detail::plain_t<Other>, pair>, int> = 0,
            std::enable_if_t<
                detail::tuples::all_from<detail::tuples::accepts, Other, First, Second>, int> = 0>
  IMPEL_HOST_DEVICE constexpr pair(Other&& other)
      : base(impel::get<0>(static_cast<Other&&>(other)),
             impel::get<1>(static_cast<Other&&>(other))) {}

  template <class Other,
            std::enable_if_t<detail::tuples::all_from<std::is_assignable, Other, First&, Second&>,
                             int> = 0>
  IMPEL_HOST_DEVICE constexpr pair& operator=(Other&& other) {
    detail::tuples::assign(*this, static_cast<Other&&>(other), std::index_sequence<0, 1>{});
    return *this;
  }

  template <template <class...> class Foreign, class... Us,
            detail::tuples::if_exports<Foreign<Us...>, const pair&, Us...> = 0>
  IMPEL_HOST_DEVICE constexpr operator Foreign<Us...>() const {
    return detail::tuples::rebuild<Foreign<Us...>>(*this, std::index_sequence<0, 1>{});
  }

  template <template <class...> class Foreign, class... Us,
            detail::tuples::if_lends<Foreign<Us...>, pair, Us...> = 0>
  IMPEL_HOST_DEVICE constexpr operator Foreign<Us...>() {
    return detail::tuples::rebuild<Foreign<Us...>>(*this, std::index_sequence<0, 1>{});
  }

  IMPEL_HOST_DEVICE constexpr void swap(pair& other) {
    detail::tuples::swap_each(*this, other, std::index_sequence<0, 1>{});
  }
};

template <class First, class Second>
pair(First, Second) -> pair<First, Second>;

template <class First, class Second>
IMPEL_HOST_DEVICE constexpr pair<std::decay_t<First>, std::decay_t<Second>> make_pair(
    First&& first, Second&& second) {
  return {static_cast<First&&>(first), static_cast<Second&&>(second)};
}

namespace detail::reference_swaps {

template <class First, class Second>
IMPEL_HOST_DEVICE constexpr void swap(pair<First, Second>& a, pair<First, Second>& b) {
  a.swap(b);
}

}  // namespace detail::reference_swaps

IMPEL_NAMESPACE_END

IMPEL_EXPORT_SWAP()

template <class First, class Second>
struct std::tuple_size<impel::pair<First, Second>> : std::integral_constant<std::size_t, 2> {};

template <std::size_t Index, class First, class Second>
struct std::tuple_element<Index, impel::pair<First, Second>>
    : std::conditional<Index == 0, First, Second> {
  static_assert(Index < 2, "impel: a pair has only the elements 0 and 1.");
};
