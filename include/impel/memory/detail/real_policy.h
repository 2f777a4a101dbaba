// Reaches the policy that a run-time policy holds.
#pragma once

#include "../../execution/policy.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Calls `use(policy)`, or the same for the case that it holds.
template <class Derived, class Use>
auto with_real_policy(const execution_policy_base<Derived>& policy, Use use) {
  if constexpr (is_dispatcher<Derived>) {
    return detail::derived_cast(policy).visit(use);
  } else {
    return use(detail::derived_cast(policy));
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
