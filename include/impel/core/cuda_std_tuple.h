// libcu++'s tuple as the library's, and what that lacks to be a zip_iterator's reference.
#pragma once

#include "pair.h"

#if IMPEL_CUDA_STD_VOCABULARY

IMPEL_NAMESPACE_BEGIN

using ::cuda::std::forward_as_tuple;
using ::cuda::std::ignore;
using ::cuda::std::make_tuple;
using ::cuda::std::tie;
using ::cuda::std::tuple;

/// A `tuple` that stands for the elements that it refers to. It can be assigned to when const, and
/// swapped when temporary. Unlike libcu++'s own, a temporary one is never moved from: it does not
/// own those elements.
template <class... References>
class tuple_of_references : public tuple<References...>,
                            public detail::tuples::family<tuple_of_references<References...>> {
  using base = tuple<References...>;
  using positions = std::index_sequence_for<References...>;
  using takes = detail::tuples::takes<tuple_of_references, References...>;

  /// Whether `Other` stands for elements too. One that holds them converts only when asked to, or
  /// else it and this would each convert to the other, and have no common type.
  template <class Other>
  static constexpr bool is_implicit =
      detail::tuples::is_own<Other> || std::is_same_v<detail::plain_t<Other>, base>;

 public:
  tuple_of_references() = default;

  IMPEL_ANY_SIDE
  template <class... Us, std::enable_if_t<takes::template values<Us...>(), int> = 0>
  IMPEL_HOST_DEVICE constexpr tuple_of_references(Us&&... references)
      : base(static_cast<Us&&>(references)...) {}

  template <class Other,
            std::enable_if_t<is_implicit<Other> &&
                                 takes::template elements_of<detail::tuples::accepts, Other>(),
                             int> = 0>
  IMPEL_HOST_DEVICE constexpr tuple_of_references(Other&& other)
      : base(detail::tuples::rebuild<base>(static_cast<Other&&>(other), positions{})) {}

  template <class Other,
            std::enable_if_t<!is_implicit<Other> &&
                                 takes::template elements_of<detail::tuples::accepts, Other>(),
                             long> = 0>
  IMPEL_HOST_DEVICE constexpr explicit tuple_of_references(Other&& other)
      : base(detail::tuples::rebuild<base>(static_cast<Other&&>(other), positions{})) {}

  // There is no move assignment, so rvalues reach the template below.
  IMPEL_ANY_SIDE
  tuple_of_references(const tuple_of_references&) = default;
  IMPEL_ANY_SIDE
  tuple_of_references(tuple_of_references&&) = default;  // NOLINT(*-noexcept-*)
  IMPEL_ANY_SIDE
  tuple_of_references& operator=(const tuple_of_references&) = default;

  template <class Other,
            std::enable_if_t<detail::tuples::all_from<std::is_assignable, Other, References&...>,
                             int> = 0>
  IMPEL_HOST_DEVICE constexpr tuple_of_references& operator=(Other&& other) {
    detail::tuples::assign(*this, static_cast<Other&&>(other), positions{});
    return *this;
  }

  template <class Other,
            std::enable_if_t<
                detail::tuples::all_from<std::is_assignable, Other, const References&...>, int> = 0>
  IMPEL_HOST_DEVICE constexpr const tuple_of_references& operator=(Other&& other) const {
    detail::tuples::assign(*this, static_cast<Other&&>(other), positions{});
    return *this;
  }

  IMPEL_ANY_SIDE
  template <class Proxy, detail::tuples::if_whole_proxy<Proxy, References...> = 0>
  IMPEL_HOST_DEVICE const tuple_of_references& operator=(const Proxy& other) const {
    const typename Proxy::value_type values = other;
    return *this = values;
  }

  /// To the standard's tuples and pairs, and to `pair`. `tuple` has constructors for this.
  template <template <class...> class Foreign, class... Us,
            std::enable_if_t<!std::is_same_v<Foreign<Us...>, tuple<Us...>>, int> = 0,
            detail::tuples::if_exports<Foreign<Us...>, const tuple_of_references&, Us...> = 0>
  IMPEL_HOST_DEVICE constexpr operator Foreign<Us...>() const {
    return detail::tuples::rebuild<Foreign<Us...>>(*this, positions{});
  }
};

namespace detail {

template <class... References>
using tuple_of_iterator_references = tuple_of_references<References...>;

/// What libcu++'s `tuple_cat` takes for a `T`, since it knows no derived classes.
template <class T, class Plain = plain_t<T>>
struct joinable : type_box<T&&> {};
template <class T, class... References>
struct joinable<T, tuple_of_references<References...>> : type_box<tuple<References...>> {};

namespace reference_swaps {

template <class... Ts>
IMPEL_HOST_DEVICE constexpr void swap(tuple_of_references<Ts...>& a,
                                      tuple_of_references<Ts...>& b) {
  tuples::swap_each(a, b, std::index_sequence_for<Ts...>{});
}

template <class... Ts>
IMPEL_HOST_DEVICE constexpr void swap(const tuple_of_references<Ts...>& a,
                                      const tuple_of_references<Ts...>& b) {
  tuples::swap_each(a, b, std::index_sequence_for<Ts...>{});
}

/// For a qualified `std::swap`. It is less specialised than libcu++'s own, and so yields to that.
template <template <class...> class Tuple, class... Ts,
          std::enable_if_t<tuples::is_cuda_std<Tuple<Ts...>> && (std::is_swappable_v<Ts> && ...),
                           int> = 0>
IMPEL_HOST_DEVICE void swap(Tuple<Ts...>& a, Tuple<Ts...>& b) noexcept(noexcept(a.swap(b))) {
  a.swap(b);
}

}  // namespace reference_swaps
}  // namespace detail

IMPEL_NAMESPACE_END

IMPEL_EXPORT_SWAP()

template <class... Ts>
struct std::tuple_size<impel::tuple_of_references<Ts...>>
    : std::integral_constant<std::size_t, sizeof...(Ts)> {};
template <std::size_t Index, class... Ts>
struct std::tuple_element<Index, impel::tuple_of_references<Ts...>>
    : std::tuple_element<Index, impel::tuple<Ts...>> {};

namespace cuda::std {

template <class... Ts>
struct tuple_size<::impel::tuple_of_references<Ts...>> : tuple_size<tuple<Ts...>> {};
template <size_t Index, class... Ts>
struct tuple_element<Index, ::impel::tuple_of_references<Ts...>>
    : tuple_element<Index, tuple<Ts...>> {};

// A `tuple` is made and assigned, element by element, from the types with this private mark. With
// no mark, `tie(a, b) = *zip` would reach the base's move assignment, which empties the ranges.
#if CCCL_VERSION < 3002000
template <class... Ts>
struct __tuple_like_ext<::impel::tuple_of_references<Ts...>> : true_type {};
#else
template <class... Ts>
inline constexpr bool __tuple_like_ext<::impel::tuple_of_references<Ts...>> = true;
#endif

// cuda::zip_function takes only the types with this mark, which later releases merge with that one.
#if CCCL_VERSION >= 3002000 && CCCL_VERSION < 3005000
template <class... Ts>
inline constexpr bool __tuple_like_impl<::impel::tuple_of_references<Ts...>> = true;
#endif

// A `tuple<T>` hands its argument whole to a `T` that claims to be made from anything, as Eigen's
// matrices do. No `T` is made from the row that holds it.
#define IMPEL_NOT_FROM_OWN_ROW(qualifiers)                                                         \
  template <class T, class Reference>                                                              \
  inline constexpr bool                                                                            \
      is_constructible_v<T, ::impel::tuple_of_references<Reference> qualifiers> =                  \
          !::std::is_same_v<T, ::impel::detail::plain_t<Reference>> &&                             \
          ::std::is_constructible_v<T, ::impel::tuple_of_references<Reference> qualifiers>;        \
  template <class T, class Reference>                                                              \
  struct is_constructible<T, ::impel::tuple_of_references<Reference> qualifiers>                   \
      : bool_constant<is_constructible_v<T, ::impel::tuple_of_references<Reference> qualifiers>> { \
  };
IMPEL_NOT_FROM_OWN_ROW()
IMPEL_NOT_FROM_OWN_ROW(&)
IMPEL_NOT_FROM_OWN_ROW(const&)
IMPEL_NOT_FROM_OWN_ROW(&&)
IMPEL_NOT_FROM_OWN_ROW(const)
#undef IMPEL_NOT_FROM_OWN_ROW

template <class... Tuples, enable_if_t<(::impel::detail::tuples::is_own<Tuples> || ...), int> = 0>
IMPEL_HOST_DEVICE constexpr auto tuple_cat(Tuples&&... parts) {
  return ::cuda::std::tuple_cat(static_cast<typename ::impel::detail::joinable<Tuples>::type>(
      static_cast<Tuples&&>(parts))...);
}

}  // namespace cuda::std

IMPEL_NAMESPACE_BEGIN
using ::cuda::std::tuple_cat;
IMPEL_NAMESPACE_END

#endif
