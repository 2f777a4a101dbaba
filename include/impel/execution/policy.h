// The root of every execution policy, and the policies that belong to no system.
#pragma once

#include "../core/functional.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

struct execution_policy_marker {};

template <class Derived>
struct root_state {};

template <class Derived>
struct execution_policy_base : execution_policy_marker, root_state<Derived> {
  static constexpr side functor_side = side::any;

  /// The same policy, for work that starts once `events` are over. Needs <impel/async.h>.
  template <class... Events>
  auto after(Events&&... events) const {
    return policy_after(static_cast<const Derived&>(*this), static_cast<Events&&>(events)...);
  }
};

template <class T>
inline constexpr bool is_policy = std::is_base_of_v<execution_policy_marker, T>;

/// Users' overloads take their policy by non-const reference, even when the caller's is const.
template <class Derived>
IMPEL_HOST_DEVICE Derived& derived_cast(const execution_policy_base<Derived>& policy) {
  return const_cast<Derived&>(static_cast<const Derived&>(policy));
}

template <class Policy>
using own_policy_name = std::enable_if_t<std::is_same_v<typename Policy::own_policy, Policy>>;

/// Impel's own policies name themselves, which spares them the search for users' overloads.
template <class Policy>
inline constexpr bool is_own_policy = is_valid<own_policy_name, Policy>;

/// A dispatcher takes whole calls, on the host, in its member `dispatch<Algorithm>(args...)`.
template <class Policy, class = void>
inline constexpr bool is_dispatcher = false;
template <class Policy>
inline constexpr bool is_dispatcher<Policy, typename Policy::dispatches> = true;

/// What the fallback beside a customisable name returns: the user gave no overload.
struct not_customised {};

template <class Void, template <class...> class Call, class... Args>
struct finds_overload : std::false_type {};
template <template <class...> class Call, class... Args>
struct finds_overload<std::enable_if_t<!std::is_same_v<Call<Args...>, not_customised>>, Call,
                      Args...> : std::true_type {};

template <template <class...> class Call, class... Args>
using customisation = finds_overload<void, Call, Args...>;

/// Whether the unqualified `Call<Policy, Args...>` finds an overload of the user's.
template <template <class...> class Call, class Policy, class... Args>
inline constexpr bool is_customised =
    std::conditional_t<is_own_policy<Policy>, std::false_type,
                       customisation<Call, Policy, Args...>>::value;

template <operator_kind Kind, class T>
IMPEL_HOST_DEVICE constexpr auto functor_of_kind() {
  using kind = operator_kind;
  if constexpr (Kind == kind::plus) return plus<T>{};
  if constexpr (Kind == kind::minus) return minus<T>{};
  if constexpr (Kind == kind::multiplies) return multiplies<T>{};
  if constexpr (Kind == kind::divides) return divides<T>{};
  if constexpr (Kind == kind::modulus) return modulus<T>{};
  if constexpr (Kind == kind::minimum) return minimum<T>{};
  if constexpr (Kind == kind::maximum) return maximum<T>{};
  if constexpr (Kind == kind::equal_to) return equal_to<T>{};
  if constexpr (Kind == kind::not_equal_to) return not_equal_to<T>{};
  if constexpr (Kind == kind::less) return less<T>{};
  if constexpr (Kind == kind::greater) return greater<T>{};
  if constexpr (Kind == kind::less_equal) return less_equal<T>{};
  if constexpr (Kind == kind::greater_equal) return greater_equal<T>{};
  if constexpr (Kind == kind::logical_and) return logical_and<T>{};
  if constexpr (Kind == kind::logical_or) return logical_or<T>{};
  if constexpr (Kind == kind::bit_and) return bit_and<T>{};
  if constexpr (Kind == kind::bit_or) return bit_or<T>{};
  if constexpr (Kind == kind::bit_xor) return bit_xor<T>{};
}

/// Impel's equivalent of a functor such as std::plus<int>, which kernels cannot call. A program
/// may specialise those for its own types, so only built-in operands qualify.
template <class Function, class = void>
struct own_equivalent {
  using type = void;
};
template <template <class> class Functor, class T>
struct own_equivalent<Functor<T>,
                      std::enable_if_t<std::is_fundamental_v<T> && std::is_empty_v<Functor<T>>>> {
  using type = decltype(detail::functor_of_kind<operator_kind_of<Functor<T>, T>, T>());
};

/// Wraps a user's functor for the side where `Policy` runs.
IMPEL_ANY_SIDE
template <class Policy, class Function>
IMPEL_HOST_DEVICE auto functor_for(const Policy& /*policy*/, [[maybe_unused]] Function function) {
  using equivalent = typename own_equivalent<Function>::type;
  if constexpr (std::is_void_v<equivalent>) {
    return detail::on_side<Policy::functor_side>(static_cast<Function&&>(function));
  } else {
    return sided_function<Policy::functor_side, equivalent>{};
  }
}

}  // namespace detail

/// Base of a policy of your own. Overloads that take `Derived` replace Impel's algorithms; what is
/// not replaced runs in the calling thread.
template <class Derived>
struct execution_policy : detail::execution_policy_base<Derived> {};

/// The system of iterators that hold no memory, such as counting_iterator.
struct any_system_tag : execution_policy<any_system_tag> {
  using own_policy = any_system_tag;

  template <class System, class = std::enable_if_t<detail::is_policy<System>>>
  IMPEL_HOST_DEVICE constexpr operator System() const {  // NOLINT(google-explicit-constructor)
    return {};
  }
};

IMPEL_NAMESPACE_END
