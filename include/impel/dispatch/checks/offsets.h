// Checks the offsets of the segmented algorithms.
#pragma once

#include "../../backend/common/segments.h"
#include "../../core/misuse.h"
#include "inspection.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::checks {

template <class Segments>
struct misplaced_offset {
  Segments segments;
  length items;

  IMPEL_HOST_DEVICE bool operator()(index_t i) const {
    const index_t count = segments.count.get();
    if (count == 0 || i > count) return false;
    const index_t offset = segments.start_of(i);
    return offset < (i > 0 ? segments.start_of(i - 1) : 0) || offset > items.get();
  }
};

IMPEL_KERNELS_BEGIN

/// Reports the first offset that is negative, below the one before it, or above `items`.
template <class Policy, class Segments>
void inspect_offsets(const char* call, const Policy& policy, const Segments& segments,
                     length items) {
  if (segments.count.bound == 0 || !checks::may_inspect(policy)) return;
  const auto flags = detail::map_view(misplaced_offset<Segments>{segments, items}, indices{});
  const long long at = checks::first_flagged(policy, flags, segments.count.bound + 1);
  if (at > segments.count.bound) return;
  const long long offset = checks::index_at(policy, segments.offsets, at);
  const long long least = at > 0 ? checks::index_at(policy, segments.offsets, at - 1) : 0;
  if (offset >= least) {
    const long long n = items.actual ? checks::index_at(policy, items.actual, 0) : items.bound;
    report_misuse(call,
                  "offset %lld is %lld, past the end of the %lld elements; pass all the elements "
                  "that the segments cover.",
                  at, offset, n);
  }

  report_misuse(call,
                "offset %lld is %lld, below %lld, and offsets may neither decrease nor be "
                "negative; to turn sizes into offsets, use counts_to_offsets.",
                at, offset, least);
}

/// A kernel cannot report, but the device's pass must see the kernels that the host's check needs.
IMPEL_ANY_SIDE
template <class Policy, class... Args>
IMPEL_HOST_DEVICE void check_offsets([[maybe_unused]] const char* call,
                                     [[maybe_unused]] const Policy& policy,
                                     [[maybe_unused]] const Args&... args) {
  if constexpr (is_gpu<Policy> || !IMPEL_DEVICE_PASS)
    checks::inspect_offsets(call, policy, args...);
}

IMPEL_KERNELS_END
}  // namespace detail::checks
IMPEL_NAMESPACE_END
