// Assigns a function of each element's position.
#pragma once

#include "detail/elementwise.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class T>
struct cast_to {
  IMPEL_HOST_DEVICE IMPEL_INLINE T operator()(index_t i) const { return static_cast<T>(i); }
};

template <class T, class Step>
struct progression {
  T init;
  Step step;

  IMPEL_ANY_SIDE
  template <class Position>
  IMPEL_HOST_DEVICE IMPEL_INLINE auto operator()(Position i) const {
    using value = fetched_t<T>;
    const value& start = detail::value_now(init);
    const fetched_t<Step>& stride = detail::value_now(step);
    if constexpr (std::is_integral_v<value> && std::is_integral_v<fetched_t<Step>>) {
      // `stride * i` may overflow where the sum does not.
      using common = std::common_type_t<value, fetched_t<Step>>;
      using bits = std::make_unsigned_t<std::common_type_t<common, int>>;
      return static_cast<common>(static_cast<bits>(start) +
                                 static_cast<bits>(stride) * static_cast<bits>(i));
    } else if constexpr (std::is_arithmetic_v<value> && std::is_arithmetic_v<fetched_t<Step>>) {
      using common = std::common_type_t<value, fetched_t<Step>>;
      return static_cast<common>(static_cast<common>(start) +
                                 static_cast<common>(stride) * static_cast<common>(i));
    } else {
      return static_cast<value>(
          plus<>{}(start, multiplies<>{}(stride, static_cast<std::size_t>(i))));
    }
  }
};

}  // namespace detail

/// Assigns `op(i)` to the element at each position `i` of [first, last).
/// \pre What `op` returns does not depend on its earlier calls.
/// \like transform
IMPEL_ALGORITHM(tabulate, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Operator>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Iterator first, Iterator last, Operator op) {
    const auto positions = detail::map_view(cast_to<difference_t<Iterator>>{}, indices{});
    detail::assign_n(policy, detail::map_view(detail::functor_for(policy, op), positions),
                     detail::length_of(first, last), detail::view_for(policy, first));
  }
};

/// Assigns `init + step * i` to the element at each position `i`. They default to 0 and 1.
/// \pre The elements can be assigned that sum.
/// \like fill
IMPEL_ALGORITHM(sequence, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class T = value_t<Iterator>,
            class Step = std::conditional_t<std::is_pointer_v<fetched_t<T>>, int, fetched_t<T>>>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Iterator first, Iterator last, T init = T(0),
                                    Step step = Step(1)) {
    call<tabulate_algorithm, Policy>::run(policy, first, last, progression<T, Step>{init, step});
  }
};

IMPEL_NAMESPACE_END
