// The `tuple` of a program that does not take libcu++'s. It is flat, which compiles quickly.
#pragma once

#include "pair.h"

IMPEL_NAMESPACE_BEGIN

template <class... Ts>
class tuple;

namespace detail {

template <class... References>
using tuple_of_iterator_references = tuple<References...>;

}  // namespace detail

namespace detail::tuples {

struct from_tuple {};

template <class Positions, class... Ts>
struct leaves;

template <std::size_t... Index, class... Ts>
struct leaves<std::index_sequence<Index...>, Ts...> : family<tuple<Ts...>>, leaf<Index, Ts>... {
  leaves() = default;

  template <class... Us>
  IMPEL_HOST_DEVICE constexpr explicit leaves(std::in_place_t /*tag*/, Us&&... values)
      : leaf<Index, Ts>(std::in_place_t{}, static_cast<Us&&>(values))... {}

  template <class Other>
  IMPEL_HOST_DEVICE constexpr leaves(from_tuple /*tag*/, [[maybe_unused]] Other&& other)
      : leaf<Index, Ts>(std::in_place_t{}, impel::get<Index>(static_cast<Other&&>(other)))... {}
};

// Finds a type by its position without needing the types to be complete.
template <std::size_t Index, class T>
struct listed {};
template <class Positions, class... Ts>
struct type_list;
template <std::size_t... Index, class... Ts>
struct type_list<std::index_sequence<Index...>, Ts...> : listed<Index, Ts>... {};
template <std::size_t Index, class T>
type_box<T> type_at(const listed<Index, T>*);

/// Whether a tuple of `Ts` is made from the elements of `Other` unasked. In Thrust, one of
/// references is not made from one of values, and so `condition ? value : *zip` has a type.
template <class Self, class Other, class... Ts>
inline constexpr bool converts =
    takes<Self, Ts...>::template elements_of<accepts, Other>() &&
    (!IMPEL_DROP_IN ||
     takes<Self, Ts...>::template elements_of<accepts, std::remove_reference_t<Other>>() ||
     takes<Self, Ts...>::template elements_of<accepts, const plain_t<Other>&>());

struct ignored {
  template <class T>
  IMPEL_HOST_DEVICE constexpr const ignored& operator=(const T& /*value*/) const {
    return *this;
  }
};

}  // namespace detail::tuples

/// A fixed list of values or references. Converts to and from, and compares with, the tuples and
/// pairs of `std` and `cuda::std`. Trivially copyable when its elements are. Assigning to a tuple
/// of references, even a const or temporary one, assigns to what they refer to.
template <class... Ts>
class tuple : public detail::tuples::leaves<std::index_sequence_for<Ts...>, Ts...> {
  using positions = std::index_sequence_for<Ts...>;
  using base = detail::tuples::leaves<positions, Ts...>;
  using takes = detail::tuples::takes<tuple, Ts...>;

 public:
  template <class Takes = takes, std::enable_if_t<Takes::nothing(), int> = 0>
  IMPEL_HOST_DEVICE constexpr tuple() : base() {}

  template <class Takes = takes, std::enable_if_t<Takes::copies(), int> = 0>
  IMPEL_HOST_DEVICE constexpr tuple(const Ts&... values) : base(std::in_place_t{}, values...) {}

  template <class... Us, std::enable_if_t<takes::template values<Us...>(), int> = 0>
  IMPEL_HOST_DEVICE constexpr tuple(Us&&... values)
      : base(std::in_place_t{}, static_cast<Us&&>(values)...) {}

  template <class Other, std::enable_if_t<detail::tuples::converts<tuple, Other, Ts...>, int> = 0>
  IMPEL_HOST_DEVICE constexpr tuple(Other&& other)
      : base(detail::tuples::from_tuple{}, static_cast<Other&&>(other)) {}

  template <class Other,
            std::enable_if_t<!detail::tuples::converts<tuple, Other, Ts...> &&
                                 takes::template elements_of<std::is_constructible, Other>(),
                             long> = 0>
  IMPEL_HOST_DEVICE constexpr explicit tuple(Other&& other)
      : base(detail::tuples::from_tuple{}, static_cast<Other&&>(other)) {}

  template <class Other,
            std::enable_if_t<detail::tuples::all_from<std::is_assignable, Other, Ts&...>, int> = 0>
  IMPEL_HOST_DEVICE constexpr tuple& operator=(Other&& other) {
    detail::tuples::assign(*this, static_cast<Other&&>(other), positions{});
    return *this;
  }

  template <
      class Other,
      std::enable_if_t<detail::tuples::all_from<std::is_assignable, Other, const Ts&...>, int> = 0>
  IMPEL_HOST_DEVICE constexpr const tuple& operator=(Other&& other) const {
    detail::tuples::assign(*this, static_cast<Other&&>(other), positions{});
    return *this;
  }

  /// Assigns through references from a proxy for a whole tuple, such as a device_reference.
  IMPEL_ANY_SIDE
  template <class Proxy, detail::tuples::if_whole_proxy<Proxy, Ts...> = 0>
  IMPEL_HOST_DEVICE const tuple& operator=(const Proxy& other) const {
    const typename Proxy::value_type values = other;
    return *this = values;
  }

  template <template <class...> class Foreign, class... Us,
            detail::tuples::if_exports<Foreign<Us...>, const tuple&, Us...> = 0>
  IMPEL_HOST_DEVICE constexpr operator Foreign<Us...>() const {
    return detail::tuples::rebuild<Foreign<Us...>>(*this, positions{});
  }

  template <template <class...> class Foreign, class... Us,
            detail::tuples::if_lends<Foreign<Us...>, tuple, Us...> = 0>
  IMPEL_HOST_DEVICE constexpr operator Foreign<Us...>() {
    return detail::tuples::rebuild<Foreign<Us...>>(*this, positions{});
  }

  template <std::size_t Index>
  IMPEL_HOST_DEVICE constexpr decltype(auto) get() & {
    return impel::get<Index>(*this);
  }

  template <std::size_t Index>
  IMPEL_HOST_DEVICE constexpr decltype(auto) get() const& {
    return impel::get<Index>(*this);
  }

  template <std::size_t Index>
  IMPEL_HOST_DEVICE constexpr decltype(auto) get() && {
    return impel::get<Index>(static_cast<tuple&&>(*this));
  }

  IMPEL_HOST_DEVICE constexpr void swap(tuple& other) {
    detail::tuples::swap_each(*this, other, positions{});
  }
};

template <class... Ts>
tuple(Ts...) -> tuple<Ts...>;
template <class First, class Second>
tuple(pair<First, Second>) -> tuple<First, Second>;

namespace detail::reference_swaps {

template <class... Ts>
IMPEL_HOST_DEVICE constexpr void swap(tuple<Ts...>& a, tuple<Ts...>& b) {
  a.swap(b);
}

template <class... Ts>
IMPEL_HOST_DEVICE constexpr void swap(const tuple<Ts...>& a, const tuple<Ts...>& b) {
  detail::tuples::swap_each(a, b, std::index_sequence_for<Ts...>{});
}

}  // namespace detail::reference_swaps

/// Stands in `tie` for an element that is not wanted.
IMPEL_CONSTANT detail::tuples::ignored ignore{};

/// A tuple of copies of `values`.
template <class... Ts>
IMPEL_HOST_DEVICE constexpr tuple<std::decay_t<Ts>...> make_tuple(Ts&&... values) {
  return tuple<std::decay_t<Ts>...>(static_cast<Ts&&>(values)...);
}

/// A tuple of references to `values`.
template <class... Ts>
IMPEL_HOST_DEVICE constexpr tuple<Ts&...> tie(Ts&... values) noexcept {
  return tuple<Ts&...>(values...);
}

/// A tuple of references to `values` that remembers which are rvalues.
template <class... Ts>
IMPEL_HOST_DEVICE constexpr tuple<Ts&&...> forward_as_tuple(Ts&&... values) noexcept {
  return tuple<Ts&&...>(static_cast<Ts&&>(values)...);
}

namespace detail::tuples {

/// For position `flat` of a concatenation: which tuple it falls in, or where within that tuple.
template <int... Sizes>
IMPEL_HOST_DEVICE constexpr std::size_t locate(std::size_t flat, bool within) {
  const std::size_t sizes[] = {static_cast<std::size_t>(Sizes)..., 0};
  std::size_t which = 0;
  for (; flat >= sizes[which]; ++which) flat -= sizes[which];
  return within ? flat : which;
}

template <class... Tuples, std::size_t... Which, std::size_t... Within>
IMPEL_HOST_DEVICE constexpr auto pick([[maybe_unused]] tuple<Tuples...> all,
                                      std::index_sequence<Which...> /*which*/,
                                      std::index_sequence<Within...> /*within*/) {
  using result = tuple<tuple_element_t<Within, plain_t<element_t<Which, tuple<Tuples...>>>>...>;
  // NOLINTNEXTLINE(bugprone-use-after-move): each element moves once.
  return result(impel::get<Within>(impel::get<Which>(std::move(all)))...);
}

template <class... Tuples, std::size_t... Flat>
IMPEL_HOST_DEVICE constexpr auto concatenate(std::index_sequence<Flat...> /*all*/,
                                             Tuples&&... parts) {
  return tuples::pick(impel::forward_as_tuple(static_cast<Tuples&&>(parts)...),
                      std::index_sequence<locate<arity<Tuples>...>(Flat, false)...>{},
                      std::index_sequence<locate<arity<Tuples>...>(Flat, true)...>{});
}

}  // namespace detail::tuples

/// One tuple of all the elements of `parts`, which are tuples or pairs.
template <class... Tuples>
IMPEL_HOST_DEVICE constexpr auto tuple_cat(Tuples&&... parts) {
  constexpr auto size = static_cast<std::size_t>((0 + ... + detail::tuples::arity<Tuples>));
  return detail::tuples::concatenate(std::make_index_sequence<size>{},
                                     static_cast<Tuples&&>(parts)...);
}

IMPEL_NAMESPACE_END

IMPEL_EXPORT_SWAP()

template <class... Ts>
struct std::tuple_size<impel::tuple<Ts...>> : std::integral_constant<std::size_t, sizeof...(Ts)> {};

template <std::size_t Index, class... Ts>
struct std::tuple_element<Index, impel::tuple<Ts...>>
    : decltype(impel::detail::tuples::type_at<Index>(
          static_cast<impel::detail::tuples::type_list<std::index_sequence_for<Ts...>, Ts...>*>(
              nullptr))) {};

#if __cplusplus >= 202002L
// The standard's iterator concepts need one type that a zip's reference and value both become.
template <class... As, class... Bs, template <class> class QualifyA,
          template <class> class QualifyB>
requires requires {
  typename impel::tuple<std::common_reference_t<QualifyA<const As>, QualifyB<const Bs>>...>;
}
struct std::basic_common_reference<impel::tuple<As...>, impel::tuple<Bs...>, QualifyA, QualifyB> {
  using type = impel::tuple<std::common_reference_t<QualifyA<const As>, QualifyB<const Bs>>...>;
};
#endif
