// Assigns the results of a generator.
#pragma once

#include "detail/elementwise.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Generator>
struct generating {
  Generator generator;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE decltype(auto) operator()(index_t /*i*/) const {
    return generator();
  }
};

}  // namespace detail

IMPEL_OVERLOADS_BEGIN

/// Assigns `gen()` to `n` elements, and returns the end of the range. Each thread calls its own
/// copy of `gen`.
IMPEL_ANY_SIDE
template <class Policy, class Output, class Size, class Generator>
IMPEL_HOST_DEVICE Output generate_n(Policy& policy, Output first, Size n, Generator gen) {
  const generating<decltype(detail::functor_for(policy, gen))> next{
      detail::functor_for(policy, gen)};
  return detail::write_n(policy, detail::map_view(next, indices{}), detail::length_of(n), first);
}

/// The same for [first, last).
IMPEL_ANY_SIDE
template <class Policy, class Iterator, class Generator>
IMPEL_HOST_DEVICE void generate(Policy& policy, Iterator first, Iterator last, Generator gen) {
  algorithms::generate_n(policy, first, detail::length_of(first, last), gen);
}

IMPEL_OVERLOADS_END

IMPEL_ALGORITHM(generate, "[]")
IMPEL_ALGORITHM(generate_n, "[n")

IMPEL_NAMESPACE_END
