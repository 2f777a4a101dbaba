// Turns a call's hash and equality into the rule that primitives take.
#pragma once

#include "../../backend/common/hash.h"
#include "../../dispatch/predicates.h"
#include "calls.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

IMPEL_ANY_SIDE
template <class Key, class Policy, class Hash, class Equal>
IMPEL_HOST_DEVICE auto key_rule_for(const Policy& policy, Hash hasher, Equal same) {
  constexpr bool on_host = context_for<Policy>::shares_callers_memory;
  // Keys that have no hash at all are refused by `hash` itself.
  static_assert(!std::is_same_v<Hash, hash<Key>> || detail::has_hash<Key, on_host>() ||
                    !detail::has_hash<Key, true>(),
                "impel: a GPU cannot call these keys' std::hash; pass a hash, or specialise "
                "impel::hash.");
  if constexpr (std::is_same_v<Equal, key_equal<Key>>)
    static_assert(default_equality<Key, Key>::exists);
  using rule = key_rule<Key, decltype(detail::functor_for(policy, hasher)),
                        decltype(detail::functor_for(policy, same))>;
  return rule{detail::functor_for(policy, hasher), detail::functor_for(policy, same)};
}

}  // namespace detail
IMPEL_NAMESPACE_END
