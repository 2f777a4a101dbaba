// A functor of Impel's that calls several of the user's, each of which keeps its check of sides.
#pragma once

#include "../../execution/policy.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <side Side>
struct policy_on {
  static constexpr side functor_side = Side;
};

/// `rule.apply(parts, args...)`. The rule names the type of the result, so that the host never has
/// to ask a part.
template <class Rule, class... Parts>
struct composed {
  Rule rule;
  mutable tuple<Parts...> parts;

  IMPEL_ANY_SIDE
  template <class... Args>
  IMPEL_HOST_DEVICE IMPEL_INLINE typename Rule::template result<Args...> operator()(
      Args&&... args) const {
    return rule.apply(parts, static_cast<Args&&>(args)...);
  }

  IMPEL_ANY_SIDE
  template <side Side>
  IMPEL_HOST_DEVICE auto tied() const {
    return tied<Side>(std::index_sequence_for<Parts...>{});
  }

  IMPEL_ANY_SIDE
  template <side Side, std::size_t... Index>
  IMPEL_HOST_DEVICE auto tied(std::index_sequence<Index...> /*all*/) const {
    return of(rule, detail::functor_for(policy_on<Side>{}, impel::get<Index>(parts))...);
  }

  IMPEL_ANY_SIDE
  template <class... Others>
  static IMPEL_HOST_DEVICE composed<Rule, Others...> of(const Rule& how, const Others&... others) {
    return {how, tuple<Others...>(others...)};
  }
};

template <class Rule, class... Parts>
inline constexpr bool has_loose_parts<composed<Rule, Parts...>> =
    (std::is_same_v<unsided_t<Parts>, Parts> || ...);

IMPEL_ANY_SIDE
template <class Rule, class... Parts>
IMPEL_HOST_DEVICE composed<Rule, Parts...> compose(const Rule& rule, const Parts&... parts) {
  return composed<Rule, Parts...>::of(rule, parts...);
}

/// Part `Index`, ready to call.
template <std::size_t Index, bool TrustsReference = false, class... Parts>
IMPEL_HOST_DEVICE IMPEL_INLINE auto part_at(tuple<Parts...>& parts) {
  return invoker<tuple_element_t<Index, tuple<Parts...>>, TrustsReference>{
      impel::get<Index>(parts)};
}

}  // namespace detail
IMPEL_NAMESPACE_END
