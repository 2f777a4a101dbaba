// The sum of floats or doubles that has the same bits wherever it is computed.
#pragma once

#include "../backend/exact_sum.h"
#include "detail/calls.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class T>
IMPEL_HOST_DEVICE constexpr void require_summable() {
  static_assert(std::is_same_v<T, float> || std::is_same_v<T, double>,
                "impel: sum takes floats or doubles; convert other numbers to one of those, or "
                "use reduce, which is already exact for integers.");
}

template <class Sink>
struct rounding_sink {
  Sink sink;

  IMPEL_ANY_SIDE
  template <class T>
  IMPEL_HOST_DEVICE void operator()(const exact_total<T>& total) const {
    sink(total.rounded());
  }
};

}  // namespace detail

/// Adds floats or doubles exactly. The result's bits depend on neither the order of the elements
/// nor the policy.
/// \pre The elements are `float` or `double`.
/// \return The exact sum, rounded once to the nearest. A NaN, or infinities of both signs, give one
/// fixed NaN.
/// \cost One pass.
/// \scratch A wide counter for each thread of a CPU, or one for a GPU.
/// \like reduce
IMPEL_QUALIFIED_ALGORITHM(sum, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class T = value_t<Input>>
  static IMPEL_HOST_DEVICE returned<Policy, T> run(Policy& policy, Input first, Input last) {
    detail::require_summable<T>();
    const auto in = detail::input_for(policy, first, last);
    if (detail::bound_of(in.size) <= 0) return T{0};
    auto context = context_of(policy);
    result_slot<T, decltype(context)> slot(context);
    run_exact_sum(context, in.view, in.size, type_box<T>{},
                  rounding_sink<decltype(slot.sink())>{slot.sink()});
    return slot.take();
  }
};

IMPEL_NAMESPACE_END
