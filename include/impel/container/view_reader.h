// How a vector is filled from a view. The views say that, so a vector needs none of their code.
#pragma once

#include "../core/tuple.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Each kind of view specialises this with its `value_type`, and with
/// `assign(vector, view, own, spare)`, where `own` is the policy of the vector's own work and
/// `spare` an empty vector of the same kind.
template <class View>
struct view_reader {};

template <class View>
using viewed_t = typename view_reader<View>::value_type;

/// Whether a `From` plainly cannot become a `To`: a number is no tuple, and tuples differ in size.
template <class From, class To>
inline constexpr bool differ_in_shape = (tuples::is_tuple<From> && tuples::is_tuple<To> &&
                                         tuples::arity<From> != tuples::arity<To> &&
                                         tuples::arity<To> != 1) ||
                                        (tuples::is_tuple<From> && std::is_arithmetic_v<To>) ||
                                        (std::is_arithmetic_v<From> && tuples::is_tuple<To> &&
                                         tuples::arity<To> != 1);

template <class View>
void refuse_shape() {
  static_assert(never<View>,
                "impel: this view's elements do not have the members of the vector's; leave out "
                "the vector's element type, or pick members with | elements<k>.");
}

}  // namespace detail
IMPEL_NAMESPACE_END
