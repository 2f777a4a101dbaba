// A shortcut for nth_element and partial_sort, which only the CPUs have.
//
// run_quickselect(c, Key* keys, n, place, less)
//   Puts at `place` the element that a sort would, with none before it that belongs after, and
//   takes no scratch. Or else it does nothing, and returns false.
#pragma once

#include "cpu/schedule/context.h"
#include "cpu/sort/quicksort.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Ranks below a CPU's context, and below one that derives from that.
struct other_context {
  template <class Context>
  IMPEL_HOST_DEVICE other_context(const Context& /*c*/) {}
};

template <class Key, class Less>
IMPEL_HOST_DEVICE bool run_quickselect(other_context /*c*/, Key* /*keys*/, index_t /*n*/,
                                       index_t /*place*/, const Less& /*less*/) {
  return false;
}

namespace serial {

IMPEL_ANY_SIDE
template <class Key, class Less>
IMPEL_HOST_DEVICE bool run_quickselect([[maybe_unused]] context& c, [[maybe_unused]] Key* keys,
                                       [[maybe_unused]] index_t n, [[maybe_unused]] index_t place,
                                       const Less& /*less*/) {
  constexpr operator_kind kind = operator_kind_of<Less, Key>;
  if constexpr (is_plain_order(kind) && is_radix_key<Key> && simd::fits_lane<Key>) {
    if (IMPEL_ON_DEVICE() || simd::register_bytes() == 0) return false;
    using Rows = rows<Key, no_view>;
    const auto code = simd::rank_keys<Key>(kind == operator_kind::greater);
    leaf_spare<Rows> spare;
    if (!c.is_query()) quicksorter<Rows>(code, spare.get()).select(keys, n, place);
    return true;
  } else {
    return false;
  }
}

}  // namespace serial

namespace threads {

template <class Key, class Less>
bool run_quickselect(context& c, Key* keys, index_t n, index_t place, const Less& less) {
  const bool are_few = c.width() < tuning::threads_to_outrun_quickselect && c.grain() == 0;
  serial::context alone = c.alone();
  return (are_few || c.stays_serial(n, tuning::worth_shared_selection)) &&
         serial::run_quickselect(alone, keys, n, place, less);
}

}  // namespace threads
}  // namespace detail
IMPEL_NAMESPACE_END
