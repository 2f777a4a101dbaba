// Checks the positions that the map of a gather or a scatter gives.
#pragma once

#include "arrays.h"
#include "inspection.h"
#include "spans.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::checks {

/// The positions [low, high).
struct positions {
  index_t low;
  index_t high;
};

/// The positions of an array whose elements lie within `bytes`.
inline positions positions_within(const array& memory, const extent& bytes) {
  const index_t size = memory.step < 0 ? -memory.step : memory.step;
  const auto low = static_cast<index_t>(bytes.low - memory.start);
  const auto high = static_cast<index_t>(bytes.high - memory.start);
  const auto rounded_down = [&](index_t offset) {
    return offset >= 0 ? offset / size : -divide_up(-offset, size);
  };
  const positions forwards{-rounded_down(-low), rounded_down(high)};
  return memory.step > 0 ? forwards : positions{-forwards.high, -forwards.low};
}

/// Whether `map[i]` is used, and lies among some positions or else outside them.
template <class Map, class Used>
struct index_test {
  Map map;
  Used is_used;
  positions window;
  bool seeks_inside;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE bool operator()(index_t i) const {
    if (!is_used[i]) return false;
    const auto at = static_cast<index_t>(map[i]);
    return (window.low <= at && at < window.high) == seeks_inside;
  }
};

IMPEL_KERNELS_BEGIN

/// `map` and `is_used` are views of `n` elements. `target` is the array that the map indexes, at
/// argument `position`, and it must not lead into the memory of `others`.
template <class Policy, class Map, class Used>
void check_indices(const char* call, const Policy& policy, Map map, Used is_used, index_t n,
                   const array& target, std::size_t position, const std::vector<span>& others) {
  const auto first_index = [&](positions window, bool seeks_inside) {
    const index_test<Map, Used> test{map, is_used, window, seeks_inside};
    return checks::first_flagged(policy, detail::map_view(test, indices{}), n);
  };
  const auto index = [&](index_t i) {
    return static_cast<long long>(checks::index_at(policy, map, i));
  };

  const extent held = vector_extents::around(target.first_byte());
  if (const index_t size = given_range::size_from(target); size >= 0 || !held.is_empty()) {
    const positions valid = size >= 0 ? positions{0, size} : positions_within(target, held);
    if (const index_t i = first_index(valid, false); i < n) {
      detail::report_misuse(call,
                            "element %lld of the map is %lld, but argument %zu has only "
                            "positions %lld to %lld; correct the map, or make that range longer.",
                            static_cast<long long>(i), index(i), position + 1,
                            static_cast<long long>(valid.low),
                            static_cast<long long>(valid.high - 1));
    }
  }
  for (const span& other : others) {
    if (!held.is_empty() && !held.meets(other.bytes())) continue;
    if (const index_t i = first_index(positions_within(target, other.bytes()), true); i < n) {
      detail::report_misuse(
          call,
          "element %lld of the map is %lld, where argument %zu overlaps the range at "
          "argument %zu; give the output separate memory.",
          static_cast<long long>(i), index(i), position + 1, other.position + 1);
    }
  }
}

IMPEL_KERNELS_END
}  // namespace detail::checks
IMPEL_NAMESPACE_END
