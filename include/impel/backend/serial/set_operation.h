// Union, intersection and differences of sorted multisets.
#pragma once

#include "context.h"
#include "elements.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// Which elements an operation outputs: those of `a` alone, of `b` alone, or of both.
template <set_operation Operation>
struct set_rule {
  static constexpr bool only_a = Operation != set_operation::intersect;
  static constexpr bool only_b = only_a && Operation != set_operation::subtract;
  static constexpr bool both = !only_a || Operation == set_operation::unite;
};

IMPEL_ANY_SIDE
template <set_operation Operation, class A, class B, class Out, class Less>
IMPEL_HOST_DEVICE index_t combine_sets(A a, index_t na, B b, index_t nb, Out out, Less& less) {
  using rule = set_rule<Operation>;
  index_t i = 0;
  index_t j = 0;
  index_t count = 0;
  while (i < na && j < nb) {
    if (serial::holds(less, a.keys[i], b.keys[j])) {
      if constexpr (rule::only_a) serial::copy_row(out, count++, a, i);
      ++i;
    } else if (serial::holds(less, b.keys[j], a.keys[i])) {
      if constexpr (rule::only_b) serial::copy_row(out, count++, b, j);
      ++j;
    } else {
      if constexpr (rule::both) serial::copy_row(out, count++, a, i);
      ++i;
      ++j;
    }
  }
  if constexpr (rule::only_a) {
    for (; i < na; ++i) serial::copy_row(out, count++, a, i);
  }
  if constexpr (rule::only_b) {
    for (; j < nb; ++j) serial::copy_row(out, count++, b, j);
  }
  return count;
}

IMPEL_ANY_SIDE
template <set_operation Operation, class A, class B, class Out, class Less, class Sink>
IMPEL_HOST_DEVICE void run_set_operation(context& /*c*/,
                                         std::integral_constant<set_operation, Operation> /*which*/,
                                         A a, length na, B b, length nb, Out out, Less less,
                                         Sink sink) {
  sink(serial::combine_sets<Operation>(a, na.get(), b, nb.get(), out, less));
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
