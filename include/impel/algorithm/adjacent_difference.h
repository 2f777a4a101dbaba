// Writes the difference between each element and the one before it.
#pragma once

#include "detail/elementwise.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class In, class Out, class Operator>
struct difference_at {
  In in;
  Out out;
  Operator op;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE void operator()(index_t i) const {
    if (i == 0) {
      detail::assign(out[0], in[0]);
    } else {
      auto&& before = in[i - 1];
      auto&& element = in[i];
      detail::assign(out[i], op(element, before));
    }
  }
};

/// Keeps an unrolled loop from repeating a step that is slow to compile.
template <class Step>
struct not_inlined {
  Step step;

  IMPEL_HOST_DEVICE __attribute__((noinline)) void operator()(index_t i) const { step(i); }
};

template <class In, class Out>
IMPEL_HOST_DEVICE bool may_overlap([[maybe_unused]] const In& in, [[maybe_unused]] const Out& out,
                                   [[maybe_unused]] index_t n) {
  if constexpr (std::is_pointer_v<In> && std::is_pointer_v<Out>) {
    using address = std::uintptr_t;
    return reinterpret_cast<address>(in) < reinterpret_cast<address>(out + n) &&
           reinterpret_cast<address>(out) < reinterpret_cast<address>(in + n);
  } else {
    return true;
  }
}

}  // namespace detail

/// Writes the first element, then `op(x[i], x[i - 1])` for each later one.
/// \scratch None, or a copy of the range if the output is the input.
/// \like transform
IMPEL_ALGORITHM(adjacent_difference, {role::start, role::end, role::in_place}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Output, class Operator = minus<value_t<Input>>>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input last, Output result,
                                      Operator op = {}) {
    using T = value_t<Input>;
    const auto in = detail::input_for(policy, first, last);
    const length n = in.size;
    if (n.bound <= 0) return result;
    auto context = context_of(policy);
    const auto out = detail::view_for(policy, result);
    constexpr bool is_array = std::is_convertible_v<decltype(in.view), const T*>;
    const bool needs_copy = !is_array || detail::may_overlap(in.view, out, n.bound);
    live_array<T, decltype(context)> copy(context, needs_copy ? n : length(0));
    const T* source = needs_copy ? copy.load(in.view) : nullptr;
    if constexpr (is_array) {
      if (!needs_copy) source = in.view;
    }
    using step = difference_at<const T*, view_for_t<Policy, Output>,
                               decltype(detail::functor_for(policy, op))>;
    using fitting_step = std::conditional_t<is_huge_type<T>, not_inlined<step>, step>;
    run_bulk(context, indices{}, n,
             fitting_step{step{source, out, detail::functor_for(policy, op)}});
    copy.clear();
    context.finish();
    return detail::advanced(result, in.size);
  }
};

IMPEL_NAMESPACE_END
