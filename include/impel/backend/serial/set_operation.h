// Union, intersection and differences of sorted multisets.
#pragma once

#include "../search_steps.h"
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

/// Walks from `at` until one input reaches `end`, and returns the number of rows that it picked.
/// A pick is a position in `a`, or the complement of one in `b`. There is no branch on the keys,
/// except to pass a long stretch of one input.
template <set_operation Operation, class A, class B, class Less>
index_t pick_rows(A a, B b, split<index_t>& at, split<index_t> end, index_t* picks, Less& less) {
  using rule = set_rule<Operation>;
  constexpr index_t stride = 32;
  index_t i = at.a;
  index_t j = at.b;
  index_t count = 0;
  while (i < end.a && j < end.b) {
    const index_t steps = lesser(stride, lesser(end.a - i, end.b - j));
    if (serial::holds(less, a[i + steps - 1], b[j])) {
      for (index_t k = 0; rule::only_a && k < steps; ++k) picks[count++] = i + k;
      i += steps;
    } else if (serial::holds(less, b[j + steps - 1], a[i])) {
      for (index_t k = 0; rule::only_b && k < steps; ++k) picks[count++] = ~(j + k);
      j += steps;
    } else {
      for (index_t k = 0; k < steps; ++k) {
        auto&& left = a[i];
        auto&& right = b[j];
        const auto a_first = static_cast<index_t>(serial::holds(less, left, right));
        const index_t b_first = static_cast<index_t>(serial::holds(less, right, left)) & ~a_first;
        picks[count] = rule::only_b ? i ^ ((i ^ ~j) & -b_first) : i;
        count += (rule::only_a ? a_first : 0) + (rule::only_b ? b_first : 0) +
                 (rule::both ? 1 - a_first - b_first : 0);
        i += 1 - b_first;
        j += 1 - a_first;
      }
    }
  }
  at = {i, j};
  return count;
}

/// pick_rows, and then what is left of either input.
template <set_operation Operation, class A, class B, class Less>
index_t pick_all(const A& a, const B& b, split<index_t> at, split<index_t> end, index_t* picks,
                 Less& less) {
  index_t count = serial::pick_rows<Operation>(a, b, at, end, picks, less);
  for (; set_rule<Operation>::only_a && at.a < end.a; ++at.a) picks[count++] = at.a;
  for (; set_rule<Operation>::only_b && at.b < end.b; ++at.b) picks[count++] = ~at.b;
  return count;
}

template <set_operation Operation, class A, class B, class Out>
void copy_picks(const index_t* picks, index_t n, const A& a, [[maybe_unused]] const B& b,
                const Out& out, index_t start) {
  for (index_t k = 0; k < n; ++k) {
    const index_t pick = picks[k];
    if constexpr (!set_rule<Operation>::only_b) {
      serial::copy_row(out, start + k, a, pick);
    } else if constexpr (std::is_same_v<A, B>) {
      const A* const sides[] = {&a, &b};
      serial::copy_row(out, start + k, *sides[pick < 0], pick ^ (pick >> 63));
    } else if (pick < 0) {
      serial::copy_row(out, start + k, b, ~pick);
    } else {
      serial::copy_row(out, start + k, a, pick);
    }
  }
}

template <class View>
inline constexpr bool is_scalar_array =
    std::is_pointer_v<View>&& std::is_scalar_v<std::remove_pointer_t<View>>;

IMPEL_ANY_SIDE
template <set_operation Operation, class A, class B, class Out, class Less>
IMPEL_HOST_DEVICE index_t combine_sets(A a, index_t na, B b, index_t nb, Out out, Less& less) {
  using rule = set_rule<Operation>;
  split<index_t> at{0, 0};
  index_t count = 0;
  if constexpr (on_host && is_scalar_array<decltype(a.keys)> && is_scalar_array<decltype(b.keys)>) {
    constexpr index_t batch = 256;
    index_t picks[2 * batch];
    while (na - at.a >= batch && nb - at.b >= batch) {
      const index_t picked = serial::pick_rows<Operation>(
          a.keys, b.keys, at, {at.a + batch, at.b + batch}, picks, less);
      serial::copy_picks<Operation>(picks, picked, a, b, out, count);
      count += picked;
    }
  }
  index_t i = at.a;
  index_t j = at.b;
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
