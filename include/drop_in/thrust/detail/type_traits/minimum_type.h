// The one among some types to which the others convert.
#pragma once

#include "../type_traits.h"

THRUST_NAMESPACE_BEGIN
namespace detail {

/// Has no `type` if two of them are unrelated.
template <class First, class... Rest>
struct minimum_type : type_box<First> {};

template <class First, class Second, class... Rest>
struct minimum_type<First, Second, Rest...>
    : std::conditional_t<std::is_convertible_v<Second, First>, minimum_type<First, Rest...>,
                         std::conditional_t<std::is_convertible_v<First, Second>,
                                            minimum_type<Second, Rest...>, std::enable_if<false>>> {
};

}  // namespace detail
THRUST_NAMESPACE_END
