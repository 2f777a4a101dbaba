// Puts a range in a random order, by each backend's quickest method.
#pragma once

#include "../backend/shuffle.h"
#include "detail/calls.h"

IMPEL_NAMESPACE_BEGIN

/// Puts [first, last) in a random order. Unlike shuffle's, the order depends on the backend, the
/// number of threads and the elements' type, as well as on `seed`.
/// \cost Linear, and several times less than shuffle's on a CPU.
/// \scratch A copy of the range, or none for an array on one thread.
/// \like shuffle
IMPEL_QUALIFIED_ALGORITHM(fast_shuffle, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Seed>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Iterator first, Iterator last, Seed seed) {
    static_assert(std::is_integral_v<Seed>,
                  "impel: fast_shuffle takes an integer as its seed; pass engine().");
    detail::require_random_access<Iterator>();
    const index_t n = detail::length_of(first, last);
    if (n < 2) return;
    auto context = context_of(policy);
    run_fast_shuffle(context, detail::view_for(policy, first), n, type_box<value_t<Iterator>>{},
                     static_cast<std::uint64_t>(seed));
  }
};

IMPEL_NAMESPACE_END
