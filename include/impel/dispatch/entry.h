// The one way into every algorithm: settles the policy, checks the call, and finds who takes it.
#pragma once

#include "../backend/enabled.h"
#include "../core/call_name.h"
#include "../core/trap.h"
#include "arguments.h"
#include "inserters.h"

#if IMPEL_CHECKS_CALLS
#include "checks/call.h"
#endif
#if IMPEL_NAMES_CALLS
#include "../backend/gpu/runtime/profiler_range.h"
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The policy of a copy whose iterators' tags say which of them is on the host.
template <class GpuTag>
struct across_systems : GpuTag {
  using own_policy = across_systems;
};

template <class First, class Second, class... Rest>
struct gpu_among : std::conditional_t<is_gpu<First>, type_box<First>,
                                      gpu_among<Second, Rest..., any_system_tag>> {};

template <class... Systems>
using crossing_system_t = across_systems<typename gpu_among<Systems...>::type::tag_type>;

template <class Door, class Call>
constexpr auto implied_system() {
  using common = typename Call::template system<common_system_t>;
  if constexpr (std::is_same_v<common, any_system_tag>) {
    return type_box<device_system_tag>{};
  } else if constexpr (!std::is_same_v<common, mixed_systems>) {
    return type_box<common>{};
  } else {
    static_assert(Door::crosses_systems,
                  "impel: this call mixes host and device iterators; copy the data to one side, "
                  "or pass a policy as the first argument.");
    return type_box<typename Call::template system<crossing_system_t>>{};
  }
}

/// Where a call with no policy runs. `Call` is its call_traits.
template <class Door, class Call>
using implied_system_t = typename decltype(implied_system<Door, Call>())::type;

template <class Door, class Policy, class... Args>
using own_call = decltype(Door::run(std::declval<Policy&>(), std::declval<Args>()...));

/// Whether the user has an overload of `Door`'s algorithm for these arguments.
template <class Door, class Policy, class... Args>
inline constexpr bool is_overloaded = is_customised<Door::template users_call, Policy, Args...>;

/// A kernel that passes raw pointers and no policy selects a CPU system. Compiling every other call
/// of a CPU policy for kernels would cost time, and warnings about host-only types.
template <class Door, class... Args>
inline constexpr bool may_be_in_kernel =
    !call_traits_of<Door, Args...>::needs_one_thread && (is_plain_bytes<Args> && ...);

/// Traps where an expression of type `Result` is wanted.
template <class Result>
IMPEL_HOST_DEVICE Result stop_kernel() {
  trap();
}

template <bool Fits>
IMPEL_HOST_DEVICE constexpr auto require_form() {
  static_assert(Fits,
                "impel: no form of this algorithm takes these arguments; check their number and "
                "order, that `first` and `last` have the same type, and any template arguments; "
                "a whole range needs <impel/ranges.h> and a policy before it.");
  return Fits;
}

IMPEL_KERNELS_BEGIN

/// How one algorithm calls another: to the user's overload if there is one, with no checks.
IMPEL_ANY_SIDE
template <class Door, class Policy, class... Args>
IMPEL_HOST_DEVICE auto through(Policy& policy, Args... args) {
  if constexpr (is_overloaded<Door, Policy, Args...>) {
    return Door::run_users(policy, args...);
  } else {
    return Door::run(policy, static_cast<Args&&>(args)...);
  }
}

IMPEL_ANY_SIDE
template <class Door, class Policy, class... Args>
IMPEL_HOST_DEVICE auto run_own(Policy& policy, Args&... args) {
  if constexpr (require_form<is_valid<own_call, Door, Policy, passed_t<Args>...>>()) {
    if constexpr ((is_inserter<Args> || ...)) {
      using result = own_call<Door, Policy, passed_t<Args>...>;
      return static_cast<result>(Door::run(policy, static_cast<shared_t<Args>>(args)...));
    } else {
      return Door::run(policy, static_cast<passed_t<Args>>(args)...);
    }
  }
}

template <class Door, class Policy, class... Args>
auto run_from_host(Policy& policy, Args&... args) {
  using call = call_traits_of<Door, Args...>;
  constexpr bool one_thread = call::needs_one_thread;
  if constexpr (!is_dispatcher<Policy>) {
#if IMPEL_CHECKS_CALLS
    checks::check_call<Door>(policy, args...);
#else
    if constexpr (call::has_run_time_memory) check_reach(type_box<Door>{}, policy, args...);
#endif
  }
#if IMPEL_NAMES_CALLS
  const profiler_range range(is_dispatcher<Policy> ? nullptr : Door::name);
#endif
  if constexpr (is_dispatcher<Policy>) {
    return policy.template dispatch<Door>(args...);
  } else if constexpr (is_gpu<Policy>) {
    static_assert(!one_thread || Door::crosses_systems,
                  "impel: a GPU policy needs random-access iterators; copy the range into a "
                  "device_vector, or use a CPU policy.");
    const call_name name(Door::name);
    return detail::run_own<Door>(policy, args...);
  } else if constexpr (one_thread) {
    static_assert(!is_size_query<Policy>,
                  "impel: workspace_size needs random-access iterators; other ranges take no "
                  "workspace.");
    system::cpp::tag serial;
    return detail::run_own<Door>(serial, args...);
  } else {
    return detail::run_own<Door>(policy, args...);
  }
}

IMPEL_ANY_SIDE
template <class Door, class Policy, class... Args>
IMPEL_HOST_DEVICE auto enter(Policy& policy, Args&... args) {
  if constexpr (is_overloaded<Door, Policy, Args...>) {
    return Door::run_users(policy, args...);
  } else if constexpr (!IMPEL_DEVICE_PASS) {
    return detail::run_from_host<Door>(policy, args...);
  } else if constexpr (Policy::functor_side == side::any && !is_dispatcher<Policy>) {
    return detail::run_own<Door>(policy, args...);
  } else {
    // Naming the host's path makes the compiler emit its kernels. A kernel itself runs serially.
    using result = decltype(detail::run_from_host<Door>(policy, args...));
    if constexpr (!is_dispatcher<Policy> && (is_gpu<Policy> || may_be_in_kernel<Door, Args...>)) {
      seq_t serial{};
      return static_cast<result>(detail::run_own<Door>(serial, args...));
    } else {
      return detail::stop_kernel<result>();
    }
  }
}

IMPEL_ANY_SIDE
template <class Door, class... Args>
IMPEL_HOST_DEVICE auto enter_without_policy(Args&... args) {
  implied_system_t<Door, call_traits_of<Door, Args...>> system{};
  return detail::enter<Door>(system, args...);
}

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END

// Encloses the overloads of algorithms. Their adaptors stay outside, in `detail`, so that
// argument-dependent lookup never takes these overloads for a user's.
#define IMPEL_OVERLOADS_BEGIN \
  namespace detail {          \
  IMPEL_KERNELS_BEGIN         \
  namespace algorithms {
#define IMPEL_OVERLOADS_END \
  }                         \
  IMPEL_KERNELS_END         \
  }

// Defines `algorithm_door`, after the algorithm's overloads. `roles` lists their forms, as roles.h
// explains. Only the first `ranges` of a call's arguments can be iterators.
//
// The fallback beats the public form and loses to a user's overload, which is how one is detected.
#define IMPEL_DOOR(algorithm, roles, crosses)                                              \
  namespace detail::lookup {                                                               \
  template <class Derived, class... Args>                                                  \
  IMPEL_HOST_DEVICE not_customised algorithm(execution_policy_base<Derived>&, Args...);    \
  struct algorithm##_of_user {                                                             \
    template <class Policy, class... Args>                                                 \
    static IMPEL_HOST_DEVICE auto probe(Policy& policy, Args&... args)                     \
        -> type_box<decltype(algorithm(policy, args...))>;                                 \
    template <class Policy, class... Args>                                                 \
    using users_call =                                                                     \
        typename decltype(probe(std::declval<Policy&>(), std::declval<Args&>()...))::type; \
    IMPEL_ANY_SIDE                                                                         \
    template <class Policy, class... Args>                                                 \
    static IMPEL_HOST_DEVICE auto run_users(Policy& policy, Args&... args) {               \
      return algorithm(policy, args...);                                                   \
    }                                                                                      \
  };                                                                                       \
  }                                                                                        \
  IMPEL_OVERLOADS_BEGIN                                                                    \
  struct algorithm##_door : lookup::algorithm##_of_user {                                  \
    static constexpr const char* name = #algorithm;                                        \
    static constexpr const char* forms = roles;                                            \
    static constexpr bool crosses_systems = crosses;                                       \
    static constexpr bool takes_length = form(forms).has(role::size);                      \
    template <std::size_t arguments>                                                       \
    static constexpr std::size_t ranges = form(forms).within(arguments).size();            \
    IMPEL_ANY_SIDE                                                                         \
    template <class Policy, class... Args>                                                 \
    static IMPEL_HOST_DEVICE auto run(Policy& policy, Args&&... args)                      \
        -> decltype(algorithms::algorithm(policy, static_cast<Args&&>(args)...)) {         \
      return algorithms::algorithm(policy, static_cast<Args&&>(args)...);                  \
    }                                                                                      \
  };                                                                                       \
  IMPEL_OVERLOADS_END

// The two public forms, and the last resort that says what is wrong. Packs are taken by value, so
// that these lose to std:: in unqualified calls.
#define IMPEL_PUBLIC_FORMS(algorithm)                                                              \
  IMPEL_KERNELS_BEGIN                                                                              \
  IMPEL_ANY_SIDE                                                                                   \
  template <class... Spelled, class Derived, class... Args,                                        \
            std::enable_if_t<detail::repeats_types<tuple<Spelled...>, Derived, Args...>, int> = 0> \
  IMPEL_HOST_DEVICE auto algorithm(const detail::execution_policy_base<Derived>& policy,           \
                                   Args... args) {                                                 \
    return detail::enter<detail::algorithms::algorithm##_door>(detail::derived_cast(policy),       \
                                                               args...);                           \
  }                                                                                                \
  IMPEL_ANY_SIDE                                                                                   \
  template <class... Spelled, class First, class Second, class... Args,                            \
            std::enable_if_t<                                                                      \
                detail::starts_with_range<detail::algorithms::algorithm##_door, First, Second> &&  \
                    detail::repeats_types<tuple<Spelled...>, First, Second, Args...>,              \
                int> = 0>                                                                          \
  IMPEL_HOST_DEVICE auto algorithm(First first, Second second, Args... args) {                     \
    return detail::enter_without_policy<detail::algorithms::algorithm##_door>(first, second,       \
                                                                              args...);            \
  }                                                                                                \
  template <class... Spelled>                                                                      \
  auto algorithm(...) {                                                                            \
    return detail::require_form<detail::never<Spelled...>>();                                      \
  }                                                                                                \
  IMPEL_KERNELS_END

#define IMPEL_ALGORITHM(algorithm, roles) \
  IMPEL_DOOR(algorithm, roles, false)     \
  IMPEL_PUBLIC_FORMS(algorithm)

// For an algorithm that takes iterators which its policy cannot reach, as copy does.
#define IMPEL_CROSS_SYSTEM_ALGORITHM(algorithm, roles) \
  IMPEL_DOOR(algorithm, roles, true)                   \
  IMPEL_PUBLIC_FORMS(algorithm)

// For an algorithm that Thrust lacks, whose name a program may well have given to its own function.
#define IMPEL_FURTHER_ALGORITHM(algorithm, roles) \
  IMPEL_DOOR(algorithm, roles, false)             \
  IMPEL_QUALIFIED_BEGIN                           \
  IMPEL_PUBLIC_FORMS(algorithm)                   \
  IMPEL_QUALIFIED_END
