// Tells apart the iterators of C++20's views.
#pragma once

#include "iterator_traits.h"

// Before release 16, Clang cannot instantiate the views of libstdc++.
#if defined(__cpp_lib_ranges) && (!defined(__clang__) || __clang_major__ >= 16)
#define IMPEL_STANDARD_VIEWS 1
#include <ranges>
#else
#define IMPEL_STANDARD_VIEWS 0
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Whether this is the iterator of std::views::iota over integers.
template <class Iterator>
inline constexpr bool is_iota = false;

#if IMPEL_STANDARD_VIEWS
template <class Iterator, class... Bounds>
inline constexpr bool is_iota_until =
    (std::is_same_v<Iterator,
                    std::ranges::iterator_t<std::ranges::iota_view<value_t<Iterator>, Bounds>>> ||
     ...);

template <class Iterator>
concept yields_integers = is_valid<concept_of, Iterator>&& std::integral<reference_t<Iterator>>&&
    std::weakly_incrementable<value_t<Iterator>>;

// The iterator is a member of its view, which cannot be deduced from it.
template <yields_integers Iterator>
inline constexpr bool is_iota<Iterator> = is_iota_until<Iterator, value_t<Iterator>, std::ptrdiff_t,
                                                        std::size_t, std::unreachable_sentinel_t>;
#endif

template <class Iterator>
using yields_values_at_random = std::enable_if_t<
    std::is_base_of_v<std::random_access_iterator_tag, concept_of<Iterator>> &&
    !std::is_base_of_v<std::random_access_iterator_tag, typename Iterator::iterator_category>>;

/// The iterator of a view such as std::views::transform finds its function in the view, which is on
/// the host.
template <class Iterator>
inline constexpr bool may_point_to_view = is_valid<yields_values_at_random, Iterator> &&
                                          !is_iota<Iterator> && !libcudacxx::owns<Iterator>;

}  // namespace detail
IMPEL_NAMESPACE_END
