// Gives a function the members of its tuples, where it cannot take the tuples themselves.
#pragma once

#include "tuple.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

// A function of both sides, since Clang rejects a call to device code in a host context.
template <class Function, class... Args>
IMPEL_HOST_DEVICE auto probe_call(Function& function, Args&&... args)
    -> type_box<decltype(function(static_cast<Args&&>(args)...))>;

template <class Function, class... Args>
using call_of = decltype(detail::probe_call(std::declval<Function&>(), std::declval<Args>()...));

template <class... Args>
inline constexpr bool has_tuple = (tuples::is_tuple<plain_t<Args>> || ...);

template <class... Args>
struct argument_list {};

/// What `get` gives for a `Member` of the argument `Row`. nvcc crashes on a decltype of that call.
template <class Row, class Member, class Object = std::remove_reference_t<Row>,
          class Qualified = std::conditional_t<std::is_const_v<Object>, const Member, Member>>
using member_of = std::conditional_t<std::is_lvalue_reference_v<Row>, Qualified&, Qualified&&>;

template <class Done, class... Args>
struct flattened_after : type_box<Done> {};

template <bool IsTuple, class Done, class Arg, class Plain = plain_t<Arg>>
struct with_members;
template <class... Done, class Arg, class Plain>
struct with_members<false, argument_list<Done...>, Arg, Plain>
    : type_box<argument_list<Done..., Arg>> {};
template <class... Done, class Arg, template <class...> class Tuple, class... Members>
struct with_members<true, argument_list<Done...>, Arg, Tuple<Members...>>
    : type_box<argument_list<Done..., member_of<Arg, Members>...>> {};

template <class Done, class Next, class... Rest>
struct flattened_after<Done, Next, Rest...>
    : flattened_after<typename with_members<has_tuple<Next>, Done, Next>::type, Rest...> {};

/// The arguments, with each tuple's members in its place.
template <class... Args>
struct flattened : flattened_after<argument_list<>, Args...> {};

/// Whether `Function` takes the arguments once their tuples are taken apart, as often as need be.
template <class Function, class... Args>
IMPEL_HOST_DEVICE constexpr bool takes_in_some_form(argument_list<Args...> /*arguments*/) {
  if constexpr (is_valid<call_of, Function, Args...>) {
    return true;
  } else if constexpr (has_tuple<Args...>) {
    return detail::takes_in_some_form<Function>(typename flattened<Args...>::type{});
  } else {
    return false;
  }
}

template <bool HasTuple, class Function, class... Args>
inline constexpr bool wants_members_if = false;
template <class Function, class... Args>
inline constexpr bool wants_members_if<true, Function, Args...> =
    !is_valid<call_of, Function, Args...> &&
    detail::takes_in_some_form<Function>(argument_list<Args...>{});

/// Whether `Function` takes only the members of these arguments. The answer must reach no type's
/// name, since the host's stand-in for a __device__ lambda takes anything.
template <class Function, class... Args>
inline constexpr bool wants_members = wants_members_if<has_tuple<Args...>, Function, Args...>;

/// Moves the `Left` arguments at the front to the back, a tuple as its members, and then calls.
template <std::size_t Left>
struct flattening {
  IMPEL_ANY_SIDE
  template <class Call, class Next, class... Rest>
  static IMPEL_HOST_DEVICE IMPEL_INLINE decltype(auto) run(const Call& call, Next&& next,
                                                           Rest&&... rest) {
    if constexpr (has_tuple<Next>) {
      return each(call, tuples::positions_of<Next>{}, static_cast<Next&&>(next),
                  static_cast<Rest&&>(rest)...);
    } else {
      return flattening<Left - 1>::run(call, static_cast<Rest&&>(rest)...,
                                       static_cast<Next&&>(next));
    }
  }

  IMPEL_ANY_SIDE
  template <class Call, std::size_t... Index, class Row, class... Rest>
  static IMPEL_HOST_DEVICE IMPEL_INLINE decltype(auto) each(const Call& call,
                                                            std::index_sequence<Index...> /*all*/,
                                                            [[maybe_unused]] Row&& row,
                                                            Rest&&... rest) {
    return flattening<Left - 1>::run(call, static_cast<Rest&&>(rest)...,
                                     impel::get<Index>(static_cast<Row&&>(row))...);
  }
};

template <>
struct flattening<0> {
  IMPEL_ANY_SIDE
  template <class Call, class... Args>
  static IMPEL_HOST_DEVICE IMPEL_INLINE decltype(auto) run(const Call& call, Args&&... args) {
    return call(static_cast<Args&&>(args)...);
  }
};

/// `call(args...)`, with each tuple's members in its place.
IMPEL_ANY_SIDE
template <class Call, class... Args>
IMPEL_HOST_DEVICE IMPEL_INLINE decltype(auto) call_on_members(const Call& call, Args&&... args) {
  return flattening<sizeof...(Args)>::run(call, static_cast<Args&&>(args)...);
}

}  // namespace detail
IMPEL_NAMESPACE_END
