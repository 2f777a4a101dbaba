// The one way into every algorithm: settles the policy, checks the call, and finds who takes it.
#pragma once

#include "../../backend/enabled.h"
#include "../../core/call_name.h"
#include "../../execution/select_system.h"
#include "../../iterator/iterator_traits.h"
#include "../../iterator/to_view.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The view through which `Policy`'s primitives see an iterator.
IMPEL_ANY_SIDE
template <class Policy, class Iterator>
IMPEL_HOST_DEVICE auto view_for(const Policy& /*policy*/, Iterator iterator) {
  return detail::to_view<Policy::functor_side>(iterator);
}

template <class Argument>
constexpr auto system_of_argument() {
  if constexpr (is_iterator<Argument>) {
    return type_box<iterator_system_t<Argument>>{};
  } else {
    return type_box<any_system_tag>{};
  }
}

template <class Argument>
using argument_system_t = typename decltype(system_of_argument<Argument>())::type;

template <class Argument>
IMPEL_HOST_DEVICE constexpr bool needs_one_thread() {
  if constexpr (is_iterator<Argument>) {
    return !allows_parallel_access<Argument>;
  } else {
    return false;
  }
}

template <class Algorithm, class Policy, class... Args>
using algorithm_call = decltype(Algorithm::run(std::declval<Policy&>(), std::declval<Args>()...));

IMPEL_KERNELS_BEGIN

IMPEL_ANY_SIDE
template <class Algorithm, class Policy, class... Args>
IMPEL_HOST_DEVICE auto run_algorithm(Policy& policy, Args&... args) {
  constexpr bool fits = is_valid<algorithm_call, Algorithm, Policy, Args...>;
  static_assert(fits,
                "impel: no form of this algorithm takes these arguments; check their number and "
                "order, and that `first` and `last` have the same type.");
  if constexpr (fits) return Algorithm::run(policy, static_cast<Args&&>(args)...);
}

template <class Algorithm, class Policy, class... Args>
auto run_from_host(Policy& policy, Args&... args) {
  constexpr bool one_thread = !Algorithm::crosses_systems && (needs_one_thread<Args>() || ...);
  if constexpr (is_gpu<Policy>) {
    static_assert(!one_thread,
                  "impel: a GPU policy needs random-access iterators; copy the range into a "
                  "device_vector, or use a CPU policy.");
    const call_name name(Algorithm::name);
    return detail::run_algorithm<Algorithm>(policy, args...);
  } else if constexpr (one_thread) {
    system::cpp::tag serial;
    return detail::run_algorithm<Algorithm>(serial, args...);
  } else {
    return detail::run_algorithm<Algorithm>(policy, args...);
  }
}

IMPEL_ANY_SIDE
template <class Algorithm, class Policy, class... Args>
IMPEL_HOST_DEVICE auto enter(Policy& policy, Args&... args) {
  if constexpr (is_customised<Algorithm::template users_call, Policy, Args...>) {
    return Algorithm::run_users(policy, args...);
  } else if constexpr (IMPEL_DEVICE_PASS && std::is_same_v<Policy, seq_t>) {
    return detail::run_algorithm<Algorithm>(policy, args...);
  } else {
#if IMPEL_DEVICE_PASS
    // Naming the host's path makes the compiler emit its kernels. A kernel itself runs serially.
    (void)&run_from_host<Algorithm, Policy, Args...>;
    seq_t serial{};
    return detail::run_algorithm<Algorithm>(serial, args...);
#else
    return detail::run_from_host<Algorithm>(policy, args...);
#endif
  }
}

IMPEL_ANY_SIDE
template <class Algorithm, class... Args>
IMPEL_HOST_DEVICE auto enter_without_policy(Args&... args) {
  using common = common_system_t<argument_system_t<Args>...>;
  constexpr bool mixed = std::is_same_v<common, mixed_systems>;
  static_assert(!mixed || Algorithm::crosses_systems,
                "impel: this call mixes host and device iterators; copy the data to one side, or "
                "pass a policy as the first argument.");
  std::conditional_t<mixed || std::is_same_v<common, any_system_tag>, device_system_tag, common>
      system{};
  return detail::enter<Algorithm>(system, args...);
}

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END

// Declares the public forms of an algorithm, after its overloads in detail::algorithms.
//
// Packs are taken by value, so that these lose to std:: in unqualified calls. The fallback in
// `detail` beats the public form and loses to a user's overload, which is how one is detected.
#define IMPEL_ALGORITHM_WITH(algorithm, crosses)                                              \
  namespace detail {                                                                          \
  template <class Derived, class... Args>                                                     \
  IMPEL_HOST_DEVICE not_customised algorithm(execution_policy_base<Derived>&, Args...);       \
  struct algorithm##_door {                                                                   \
    static constexpr const char* name = #algorithm;                                           \
    static constexpr bool crosses_systems = crosses;                                          \
    template <class Policy, class... Args>                                                    \
    static IMPEL_HOST_DEVICE auto probe(Policy& policy, Args&... args)                        \
        -> type_box<decltype(algorithm(policy, args...))>;                                    \
    template <class Policy, class... Args>                                                    \
    using users_call =                                                                        \
        typename decltype(probe(std::declval<Policy&>(), std::declval<Args&>()...))::type;    \
    IMPEL_ANY_SIDE                                                                            \
    template <class Policy, class... Args>                                                    \
    static IMPEL_HOST_DEVICE auto run_users(Policy& policy, Args&... args) {                  \
      return algorithm(policy, args...);                                                      \
    }                                                                                         \
    IMPEL_ANY_SIDE                                                                            \
    template <class Policy, class... Args>                                                    \
    static IMPEL_HOST_DEVICE auto run(Policy& policy, Args&&... args)                         \
        -> decltype(algorithms::algorithm(policy, static_cast<Args&&>(args)...)) {            \
      return algorithms::algorithm(policy, static_cast<Args&&>(args)...);                     \
    }                                                                                         \
  };                                                                                          \
  }                                                                                           \
  IMPEL_KERNELS_BEGIN                                                                         \
  IMPEL_ANY_SIDE                                                                              \
  template <class Derived, class... Args>                                                     \
  IMPEL_HOST_DEVICE auto algorithm(const detail::execution_policy_base<Derived>& policy,      \
                                   Args... args) {                                            \
    return detail::enter<detail::algorithm##_door>(detail::derived_cast(policy), args...);    \
  }                                                                                           \
  IMPEL_ANY_SIDE                                                                              \
  template <class First, class... Args, std::enable_if_t<!detail::is_policy<First>, int> = 0> \
  IMPEL_HOST_DEVICE auto algorithm(First first, Args... args) {                               \
    return detail::enter_without_policy<detail::algorithm##_door>(first, args...);            \
  }                                                                                           \
  IMPEL_KERNELS_END

#define IMPEL_ALGORITHM(algorithm) IMPEL_ALGORITHM_WITH(algorithm, false)

// For an algorithm that deals with iterators its policy cannot reach, as copy does.
#define IMPEL_CROSS_SYSTEM_ALGORITHM(algorithm) IMPEL_ALGORITHM_WITH(algorithm, true)
