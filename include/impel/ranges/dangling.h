// What a call returns in place of an iterator into a temporary container.
#pragma once

#include "../core/traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::ranges {

/// It may be dropped, as the result of `for_each` usually is. A use is a compile error.
template <class Iterator>
struct dangling {
  static auto refuse() {
    static_assert(never<Iterator>,
                  "impel: this iterator would outlive its temporary container; give the container "
                  "a name.");
    return Iterator();
  }

  operator Iterator() const { return refuse(); }  // NOLINT(google-explicit-constructor)
  decltype(auto) operator*() const { return *refuse(); }
  auto operator->() const { return refuse(); }
  auto operator[](index_t /*n*/) const { return *refuse(); }
};

}  // namespace detail::ranges
IMPEL_NAMESPACE_END
