// Finds the rows of two ranges that have equal keys. Neither range need be sorted.
#pragma once

#include "../backend/join.h"
#include "../iterator/discarded.h"
#include "detail/hashing.h"
#include "detail/positions.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class A, class B>
IMPEL_HOST_DEVICE constexpr auto common_key();

template <class A, class B>
using common_key_t = typename decltype(detail::common_key<A, B>())::type;

template <class A, class B, std::size_t... Index>
IMPEL_HOST_DEVICE constexpr auto common_members(std::index_sequence<Index...> /*all*/) {
  return type_box<tuple<common_key_t<member_key_t<Index, A>, member_key_t<Index, B>>...>>{};
}

/// The type in which keys of two types are compared. Integers keep their values, whatever their
/// signs.
template <class A, class B>
IMPEL_HOST_DEVICE constexpr auto common_key() {
  if constexpr (std::is_same_v<A, B>) {
    return type_box<A>{};
  } else if constexpr (is_tuple_key<A> && tuples::arity<A> == tuples::arity<B>) {
    return detail::common_members<A, B>(tuples::positions_of<A>{});
  } else if constexpr (is_valid<std::common_type_t, A, B>) {
    using common = std::common_type_t<A, B>;
    if constexpr (std::is_unsigned_v<common> && (std::is_signed_v<A> || std::is_signed_v<B>)) {
      return type_box<std::conditional_t<(sizeof(common) < 8), std::int64_t, int128>>{};
    } else {
      return type_box<common>{};
    }
  } else {
    static_assert(never<A>,
                  "impel: the two sides of this join have keys with no common type; give each "
                  "side as a transform_iterator that returns its key.");
    return type_box<A>{};
  }
}

template <class Left, class Right>
using join_key_t = common_key_t<value_t<Left>, value_t<Right>>;

/// The two sides of a join, and the rule by which their keys match.
template <class Left, class Right, class Rule>
struct join_inputs {
  Left left;
  Right right;
  Rule rule;

  IMPEL_HOST_DEVICE index_t most_pairs() const {
    return detail::capped_product(left.size.bound, right.size.bound);
  }
};

IMPEL_ANY_SIDE
template <class Policy, class Left, class Right, class Hash, class Equal>
IMPEL_HOST_DEVICE auto join_inputs_for(const Policy& policy, Left left_first, Left left_last,
                                       Right right_first, Right right_last, Hash hasher,
                                       Equal same) {
  detail::require_random_access<Left>();
  detail::require_random_access<Right>();
  const auto rule = detail::key_rule_for<join_key_t<Left, Right>>(policy, hasher, same);
  return join_inputs<sized_view<view_for_t<Policy, Left>, length>,
                     sized_view<view_for_t<Policy, Right>, length>, plain_t<decltype(rule)>>{
      {detail::view_for(policy, left_first), detail::length_of(left_first, left_last)},
      {detail::view_for(policy, right_first), detail::length_of(right_first, right_last)},
      rule};
}

IMPEL_KERNELS_BEGIN

/// Returns the number of pairs, which it only counts if both outputs are discarded.
IMPEL_ANY_SIDE
template <class Policy, class Inputs, class LeftOut = discarded, class RightOut = discarded>
IMPEL_HOST_DEVICE count_for<Policy> call_join(Policy& policy, const Inputs& in,
                                              [[maybe_unused]] LeftOut left_out = {},
                                              [[maybe_unused]] RightOut right_out = {}) {
  if (in.most_pairs() <= 0) return 0;
  auto context = context_of(policy);
  result_slot<index_t, decltype(context)> pairs(context);
  if constexpr (std::is_same_v<LeftOut, discarded> && std::is_same_v<RightOut, discarded>) {
    run_join_count(context, in.left.view, in.left.size, in.right.view, in.right.size, in.rule,
                   pairs.sink());
  } else {
    run_join(context, in.left.view, in.left.size, in.right.view, in.right.size, in.rule, left_out,
             right_out, pairs.sink());
  }
  return detail::take_count(pairs, in.most_pairs());
}

/// Writes the positions of the left rows that have a match, or unless `matched` of the others.
IMPEL_ANY_SIDE
template <class Policy, class Inputs, class Output>
IMPEL_HOST_DEVICE Output call_semi_join(Policy& policy, const Inputs& in, bool matched,
                                        Output result) {
  if (in.left.size.bound <= 0) return result;
  detail::require_room_for_positions<Output>(matched ? "semi_join" : "anti_join",
                                             in.left.size.bound);
  auto context = context_of(policy);
  result_slot<index_t, decltype(context)> kept(context);
  run_semi_join(context, in.left.view, in.left.size, in.right.view, in.right.size, in.rule, matched,
                detail::view_for(policy, result), kept.sink());
  return detail::advanced(result, detail::take_count(kept, in.left.size));
}

IMPEL_KERNELS_END
}  // namespace detail

// In all of these, a left row and a right row match if their keys are equal by `same`, and equal
// keys must have the same `hasher(key)`. Keys may repeat on both sides, and either side may be the
// shorter. Keys of two types are compared in their common type. No output may overlap an input.

/// Counts the pairs of a left and a right row with equal keys.
/// \pre The iterators have random access, and equal keys hash alike.
/// \return Their number, which is the length of join's outputs.
/// \waits Always, for the result.
/// \cost A table of the shorter side, and one probe for each row of the longer.
/// \scratch For numbers, up to 80 bytes for each row of the shorter side. If both are long, also up
/// to 24 for each row of the longer.
IMPEL_QUALIFIED_ALGORITHM(join_count, {role::start, role::end, role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Left, class Right, class Hash = hash<join_key_t<Left, Right>>,
            class Equal = key_equal<join_key_t<Left, Right>>>
  static IMPEL_HOST_DEVICE returned<Policy, std::int64_t> run(
      Policy& policy, Left left_first, Left left_last, Right right_first, Right right_last,
      Hash hasher = {}, Equal same = {}) {
    const auto pairs =
        detail::call_join(policy, detail::join_inputs_for(policy, left_first, left_last,
                                                          right_first, right_last, hasher, same));
    if constexpr (is_pending<count_for<Policy>>) {
      return pairs.template as_value<std::int64_t>();
    } else {
      return pairs;
    }
  }
};

/// For each pair of a left and a right row with equal keys, writes the position of each in its
/// range. The pairs come in any order.
/// \pre As for join_count. The outputs have room for each pair.
/// \return The ends of the outputs.
/// \cost That of join_count, and one write for each pair.
/// \like join_count
IMPEL_QUALIFIED_ALGORITHM(join, {role::start, role::end, role::start, role::end, role::paired,
                                 role::paired}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Left, class Right, class LeftOut, class RightOut,
            class Hash = hash<join_key_t<Left, Right>>,
            class Equal = key_equal<join_key_t<Left, Right>>>
  static IMPEL_HOST_DEVICE pair<LeftOut, RightOut> run(
      Policy& policy, Left left_first, Left left_last, Right right_first, Right right_last,
      LeftOut left_positions, RightOut right_positions, Hash hasher = {}, Equal same = {}) {
    const auto in = detail::join_inputs_for(policy, left_first, left_last, right_first, right_last,
                                            hasher, same);
    detail::require_room_for_positions<LeftOut>("join", in.left.size.bound);
    detail::require_room_for_positions<RightOut>("join", in.right.size.bound);
    return detail::advanced(left_positions, right_positions,
                            detail::call_join(policy, in, detail::view_for(policy, left_positions),
                                              detail::view_for(policy, right_positions)));
  }
};

/// Writes the position of each left row that matches some right row, once and in rising order.
/// \pre As for join_count. The output has room for those rows.
/// \return The end of the output.
/// \like join_count
IMPEL_QUALIFIED_ALGORITHM(semi_join, {role::start, role::end, role::start, role::end, role::kept}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Left, class Right, class Output,
            class Hash = hash<join_key_t<Left, Right>>,
            class Equal = key_equal<join_key_t<Left, Right>>>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Left left_first, Left left_last,
                                      Right right_first, Right right_last, Output left_positions,
                                      Hash hasher = {}, Equal same = {}) {
    const auto in = detail::join_inputs_for(policy, left_first, left_last, right_first, right_last,
                                            hasher, same);
    return detail::call_semi_join(policy, in, true, left_positions);
  }
};

/// Writes the position of each left row that matches no right row, in rising order.
/// \like semi_join
IMPEL_QUALIFIED_ALGORITHM(anti_join, {role::start, role::end, role::start, role::end, role::kept}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Left, class Right, class Output,
            class Hash = hash<join_key_t<Left, Right>>,
            class Equal = key_equal<join_key_t<Left, Right>>>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Left left_first, Left left_last,
                                      Right right_first, Right right_last, Output left_positions,
                                      Hash hasher = {}, Equal same = {}) {
    const auto in = detail::join_inputs_for(policy, left_first, left_last, right_first, right_last,
                                            hasher, same);
    return detail::call_semi_join(policy, in, false, left_positions);
  }
};

IMPEL_NAMESPACE_END
