// Reaches the policy that a run-time policy holds.
#pragma once

#include "../../execution/policy.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Tells an any_policy from the other dispatchers.
template <class Policy>
using gpu_system_member = typename Policy::gpu_system;

/// Calls `use(policy)`, or the same for the case that it holds.
template <class Derived, class Use>
auto with_real_policy(const execution_policy_base<Derived>& policy, Use use) {
  if constexpr (is_dispatcher<Derived>) {
    static_assert(is_valid<gpu_system_member, Derived>,
                  "impel: memory belongs to one rank; pass policy.local().");
    return detail::derived_cast(policy).visit(use);
  } else {
    return use(detail::derived_cast(policy));
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
