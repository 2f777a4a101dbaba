// Refuses an output of positions whose type is too narrow.
#pragma once

#include "../../core/limits.h"
#include "../../core/misuse.h"
#include "../../iterator/iterator_traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// `Output` is to take positions in a range of `n` elements.
template <class Output>
IMPEL_HOST_DEVICE void require_room_for_positions([[maybe_unused]] const char* call,
                                                  [[maybe_unused]] index_t n) {
  using position = value_t<Output>;
  if constexpr (std::is_integral_v<position>) {
    require_that(
        n <= 0 || static_cast<std::uint64_t>(n - 1) <= std::uint64_t{greatest_of<position>}, call,
        "the output's type cannot hold every position; use a wider integer.");
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
