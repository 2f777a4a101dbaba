// The two ways to give a call's segments: by their offsets, or by one length.
#pragma once

#include "../../backend/common/segments.h"
#include "../../dispatch/ranges.h"

#if IMPEL_CHECKS_CALLS
#include "../../dispatch/checks/offsets.h"
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// `count` is the list's, in the type that a result takes it in.
template <class Offsets, class Count>
struct call_segments {
  segment_list<Offsets> list;
  Count count;

  IMPEL_HOST_DEVICE bool is_empty() const { return list.count.bound <= 0; }
};

template <class Offsets>
using if_offsets = std::enable_if_t<is_iterator<Offsets>, int>;
template <class Size>
using if_segment_length = std::enable_if_t<std::is_integral_v<Size>, int>;

IMPEL_KERNELS_BEGIN

/// Segments among `n` items. With no offsets at all there are none, as with one.
IMPEL_ANY_SIDE
template <class Policy, class Offsets>
IMPEL_HOST_DEVICE auto segments_for([[maybe_unused]] const char* call, const Policy& policy,
                                    [[maybe_unused]] length n, Offsets first, Offsets last) {
  detail::require_random_access<Offsets>();
  static_assert(std::is_integral_v<value_t<Offsets>>,
                "impel: the offsets of segments must be integers; check the arguments' order.");
  const auto offsets = detail::length_of(first, last);
  const auto count = detail::bound_of(offsets) > 0 ? offsets - 1 : offsets;
  const call_segments<view_for_t<Policy, Offsets>, plain_t<decltype(count)>> segments{
      {detail::view_for(policy, first), count}, count};
#if IMPEL_CHECKS_CALLS
  checks::check_offsets(call, policy, segments.list, n);
#endif
  return segments;
}

IMPEL_ANY_SIDE
template <class Policy, class Count, class Size>
IMPEL_HOST_DEVICE auto segments_for(const char* call, const Policy& /*policy*/, Count n,
                                    Size segment_length) {
  const index_t most = detail::bound_of(n);
  const index_t given = detail::as_many_as(segment_length);
  require_that(given > 0 || most <= 0, call,
               "the segments' length is not positive; pass at least 1, or give their offsets.");
  const index_t size = larger<index_t>(1, lesser(given, most));
  const auto count = (n + (size - 1)) / size;
  return call_segments<even_offsets, plain_t<decltype(count)>>{{{size, n}, count}, count};
}

/// Gives `Algorithm` both forms, from its `run_on(policy, first, n, segments, rest...)`.
template <class Algorithm>
struct segment_forms {
  template <class Self, class Policy, class Items, class... Rest>
  using result = decltype(Self::run_on(std::declval<Policy&>(), std::declval<Items>(), index_t{},
                                       std::declval<call_segments<even_offsets, index_t>>(),
                                       std::declval<Rest>()...));

  IMPEL_ANY_SIDE
  template <class Policy, class Items, class Offsets, class... Rest, class Self = Algorithm,
            if_offsets<Offsets> = 0>
  static IMPEL_HOST_DEVICE result<Self, Policy, Items, Rest...> run(Policy& policy, Items first,
                                                                    Items last,
                                                                    Offsets offsets_first,
                                                                    Offsets offsets_last,
                                                                    Rest... rest) {
    detail::require_random_access<Items>();
    const auto n = detail::length_of(first, last);
    return Self::run_on(policy, first, n,
                        detail::segments_for(Self::name, policy, n, offsets_first, offsets_last),
                        static_cast<Rest&&>(rest)...);
  }

  IMPEL_ANY_SIDE
  template <class Policy, class Items, class Size, class... Rest, class Self = Algorithm,
            if_segment_length<Size> = 0>
  static IMPEL_HOST_DEVICE result<Self, Policy, Items, Rest...> run(Policy& policy, Items first,
                                                                    Items last, Size segment_length,
                                                                    Rest... rest) {
    detail::require_random_access<Items>();
    const auto n = detail::length_of(first, last);
    return Self::run_on(policy, first, n,
                        detail::segments_for(Self::name, policy, n, segment_length),
                        static_cast<Rest&&>(rest)...);
  }
};

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END

// Heads a segmented algorithm. The other arguments are the roles that follow its segments.
#define IMPEL_SEGMENTED_ALGORITHM(algorithm, ...)                                          \
  IMPEL_QUALIFIED_ALGORITHM(algorithm,                                                     \
                            {role::start, role::end, role::start, role::end, __VA_ARGS__}, \
                            {role::start, role::end, role::segment_length, __VA_ARGS__}),  \
      detail::segment_forms<detail::algorithm##_algorithm>
