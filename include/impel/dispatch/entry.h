// The one way into every algorithm: settles the policy, checks the call, and finds who takes it.
#pragma once

#include "../backend/enabled.h"
#include "../core/call_name.h"
#include "arguments.h"

#if IMPEL_CHECKS_CALLS
#include "checks/call.h"
#endif
#if IMPEL_NAMES_CALLS
#include "../backend/gpu/runtime/profiler_range.h"
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class First, class Second, class... Rest>
struct gpu_among : std::conditional_t<is_gpu<First>, type_box<First>,
                                      gpu_among<Second, Rest..., any_system_tag>> {};

template <class... Systems>
using crossing_system_t = across_systems<typename gpu_among<Systems...>::type::tag_type>;

/// Thrust takes a raw pointer beside a GPU's iterator for device memory, and its programs count on
/// that. A host container's iterator is still refused.
template <class Call>
inline constexpr bool has_pointers_beside_gpu = false;
#if IMPEL_DROP_IN
template <std::size_t Ranges, std::size_t... Index, class... Args>
inline constexpr bool
    has_pointers_beside_gpu<call_traits<Ranges, std::index_sequence<Index...>, Args...>> =
        !(rests_on_host<Args> || ...) &&
        (is_gpu<typename argument_traits<Args, (Index < Ranges) && is_iterator<Args>>::system> ||
         ...);
#endif

template <class Algorithm, class Call>
constexpr auto implied_system() {
  using common = typename Call::template system<common_system_t>;
  if constexpr (std::is_same_v<common, any_system_tag>) {
    return type_box<device_system_tag>{};
  } else if constexpr (!std::is_same_v<common, mixed_systems>) {
    return type_box<common>{};
  } else if constexpr (!Algorithm::crosses_systems && has_pointers_beside_gpu<Call>) {
    return type_box<typename Call::template system<crossing_system_t>::tag_type>{};
  } else {
    static_assert(Algorithm::crosses_systems,
                  "impel: this call mixes host and device iterators; copy the data to one side, "
                  "or pass a policy as the first argument.");
    return type_box<typename Call::template system<crossing_system_t>>{};
  }
}

/// Where a call with no policy runs. `Call` is its call_traits.
template <class Algorithm, class Call>
using implied_system_t = typename decltype(implied_system<Algorithm, Call>())::type;

template <class Algorithm, class Policy, class... Args>
using own_call = decltype(Algorithm::run(std::declval<Policy&>(), std::declval<Args>()...));

/// Finds and calls a user's overloads. A policy that stands for another specialises it.
template <class Policy>
struct overloads {
  static constexpr bool may_exist = !is_own_policy<Policy>;

  template <class Algorithm, class... Args>
  static constexpr bool take = is_customised<Algorithm::template users_call, Policy, Args...>;

  IMPEL_ANY_SIDE
  template <class Algorithm, class... Args>
  static IMPEL_HOST_DEVICE auto run(Policy& policy, Args&... args) {
    return Algorithm::run_users(policy, args...);
  }

  /// An overload needs a length that the host knows.
  static IMPEL_HOST_DEVICE index_t length_on_host(Policy& /*policy*/, length n) { return n.bound; }
};

/// Whether the user has an overload of `Algorithm` for these arguments.
template <class Algorithm, class Policy, class... Args>
inline constexpr bool is_overloaded = overloads<Policy>::template take<Algorithm, Args...>;

/// A CPU runs iterators without random access in one thread. `Call` is a call_traits.
template <class Call, class Policy>
using runner_t =
    std::conditional_t<Call::needs_one_thread && !is_gpu<Policy>, system::cpp::tag, Policy>;

template <class Runner, class Policy>
decltype(auto) as_runner([[maybe_unused]] Policy& policy) {
  if constexpr (std::is_same_v<Runner, Policy>) {
    return policy;
  } else {
    return Runner{};
  }
}

/// A kernel that passes raw pointers and no policy selects a CPU system. Compiling every other call
/// of a CPU policy for kernels would cost time, and warnings about host-only types.
template <class Algorithm, class... Args>
inline constexpr bool may_be_in_kernel =
    !call_traits_of<Algorithm, Args...>::needs_one_thread && (is_plain_bytes<Args> && ...);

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

template <class Algorithm>
struct overload_or_own {
  IMPEL_ANY_SIDE
  template <class Policy, class... Args>
  static IMPEL_HOST_DEVICE auto run(Policy& policy, Args... args) {
    if constexpr (is_overloaded<Algorithm, Policy, Args...>) {
      return overloads<Policy>::template run<Algorithm>(policy, args...);
    } else {
      return Algorithm::run(policy, static_cast<Args&&>(args)...);
    }
  }
};

/// `call<...>::run` is how one algorithm calls another: the user's overload if there is one, with
/// no checks. Under Impel's own policies it is the other's `run` itself.
template <class Algorithm, class Policy>
using call =
    std::conditional_t<overloads<Policy>::may_exist, overload_or_own<Algorithm>, Algorithm>;

// The compiler's pass for kernels has a `dispatch` of its own, below.
namespace on_host {

template <class Algorithm, class Policy, class... Args>
auto dispatch(Policy& policy, Args&... args) {
  if constexpr (is_overloaded<Algorithm, Policy, Args...>) {
    return overloads<Policy>::template run<Algorithm>(policy, args...);
  } else if constexpr (is_dispatcher<Policy>) {
    return policy.template dispatch<Algorithm>(args...);
  } else {
    using traits = call_traits_of<Algorithm, Args...>;
    using runner = runner_t<traits, Policy>;
    static_assert(!traits::needs_one_thread || !is_gpu<Policy> || Algorithm::crosses_systems,
                  "impel: a GPU policy needs random-access iterators; copy the range into a "
                  "device_vector, or use a CPU policy.");
    static_assert(!traits::needs_one_thread || is_gpu<Policy> || !is_size_query<Policy>,
                  "impel: workspace_size needs random-access iterators; other ranges take no "
                  "workspace.");
#if IMPEL_CHECKS_CALLS
    checks::check_call<Algorithm>(policy, args...);
#else
    if constexpr (traits::has_run_time_memory) check_reach(type_box<Algorithm>{}, policy, args...);
#endif
#if IMPEL_NAMES_CALLS
    const profiler_range range(Algorithm::name);
#endif
    if constexpr (detail::require_form<
                      is_valid<own_call, Algorithm, runner, passed_t<Args>...>>()) {
      using gpu_name = std::conditional_t<is_gpu<Policy>, call_name, const char*>;
      [[maybe_unused]] const gpu_name name(Algorithm::name);
      auto&& chosen = detail::as_runner<runner>(policy);
      return static_cast<own_call<Algorithm, runner, passed_t<Args>...>>(
          Algorithm::run(chosen, static_cast<typename sharing<Args>::type>(args)...));
    }
  }
}

}  // namespace on_host

IMPEL_ANY_SIDE
template <class Algorithm, class Policy, class... Args>
IMPEL_HOST_DEVICE auto run_serially(Policy&& policy, Args&... args) {
  if constexpr (require_form<is_valid<own_call, Algorithm, plain_t<Policy>, passed_t<Args>...>>())
    return Algorithm::run(policy, static_cast<passed_t<Args>>(args)...);
}

#if IMPEL_DEVICE_PASS
IMPEL_ANY_SIDE
template <class Algorithm, class Policy, class... Args>
IMPEL_HOST_DEVICE auto dispatch(Policy& policy, Args&... args) {
  if constexpr (is_overloaded<Algorithm, Policy, Args...>) {
    return Algorithm::run_users(policy, args...);
  } else if constexpr (Policy::functor_side == side::any && !is_dispatcher<Policy>) {
    return detail::run_serially<Algorithm>(policy, args...);
  } else {
    // Naming the host's path makes the compiler emit its kernels. A kernel itself runs serially.
    using result = decltype(on_host::dispatch<Algorithm>(policy, args...));
    if constexpr (!is_dispatcher<Policy> &&
                  (is_gpu<Policy> || may_be_in_kernel<Algorithm, Args...>)) {
      return static_cast<result>(detail::run_serially<Algorithm>(seq_t{}, args...));
    } else {
      return detail::stop_kernel<result>();
    }
  }
}
#elif IMPEL_EMULATED && !defined(IMPEL_EMULATED_HOST_CALLS_ONLY)
/// The emulator has one pass for both sides, so a call asks where it is.
template <class Algorithm, class Policy, class... Args>
auto dispatch(Policy& policy, Args&... args) {
  if constexpr (is_gpu<Policy> && !is_dispatcher<Policy> &&
                !is_overloaded<Algorithm, Policy, Args...>) {
    using result = decltype(on_host::dispatch<Algorithm>(policy, args...));
    if (IMPEL_ON_DEVICE())
      return static_cast<result>(detail::run_serially<Algorithm>(seq_t{}, args...));
  }
  return on_host::dispatch<Algorithm>(policy, args...);
}
#else
using on_host::dispatch;
#endif

IMPEL_ANY_SIDE
template <class Algorithm, class... Args>
IMPEL_HOST_DEVICE auto dispatch_without_policy(Args&... args) {
  implied_system_t<Algorithm, call_traits_of<Algorithm, Args...>> system{};
  return detail::dispatch<Algorithm>(system, args...);
}

IMPEL_KERNELS_END

/// What an algorithm's struct may say otherwise.
struct algorithm_defaults {
  /// Whether it takes iterators that its policy cannot reach, as copy does.
  static constexpr bool crosses_systems = false;
  /// Whether it needs its values on the host, and so waits for those that are futures.
  static constexpr bool takes_values_on_host = false;
};

}  // namespace detail
IMPEL_NAMESPACE_END

// Heads the definition of `detail::algorithm_algorithm`, and declares the public `algorithm`. The
// other arguments are the roles of each form, from the longest. The struct's static `run`s take a
// policy first, and spell out their return types, which dispatch probes.
#define IMPEL_ALGORITHM(algorithm, ...)        \
  IMPEL_ALGORITHM_BASE(algorithm, __VA_ARGS__) \
  IMPEL_PUBLIC_FORMS(algorithm)                \
  IMPEL_ALGORITHM_HEAD(algorithm)

// The same for an algorithm that Thrust lacks, whose name a program may well have given to its own
// function. Only `impel::algorithm` finds it.
#define IMPEL_QUALIFIED_ALGORITHM(algorithm, ...) \
  IMPEL_ALGORITHM_BASE(algorithm, __VA_ARGS__)    \
  IMPEL_QUALIFIED_BEGIN                           \
  IMPEL_PUBLIC_FORMS(algorithm)                   \
  IMPEL_QUALIFIED_END                             \
  IMPEL_ALGORITHM_HEAD(algorithm)

// The same with no public function.
#define IMPEL_ALGORITHM_STRUCT(algorithm, ...) \
  IMPEL_ALGORITHM_BASE(algorithm, __VA_ARGS__) \
  IMPEL_ALGORITHM_HEAD(algorithm)

#define IMPEL_ALGORITHM_HEAD(algorithm) \
  struct detail::IMPEL_KERNELS_NAME::algorithm##_algorithm : detail::lookup::algorithm##_base

// The fallback beats the public form and loses to a user's overload, which is how one is detected.
#define IMPEL_ALGORITHM_BASE(algorithm, ...)                                                    \
  namespace detail::lookup {                                                                    \
  template <class Derived, class... Args>                                                       \
  IMPEL_HOST_DEVICE not_customised algorithm(execution_policy_base<Derived>&, Args...);         \
  struct algorithm##_base : algorithm_defaults {                                                \
    static constexpr const char* name = #algorithm;                                             \
    static constexpr form_list forms{__VA_ARGS__};                                              \
    static_assert(forms.is_well_formed(),                                                       \
                  "impel: these roles make no form; close each range, give `m` to a role that " \
                  "needs it, and put the longest form first.");                                 \
    template <class Policy, class... Args>                                                      \
    static IMPEL_HOST_DEVICE auto probe(Policy& policy, Args&... args)                          \
        -> type_box<decltype(algorithm(policy, args...))>;                                      \
    template <class Policy, class... Args>                                                      \
    using users_call =                                                                          \
        typename decltype(probe(std::declval<Policy&>(), std::declval<Args&>()...))::type;      \
    IMPEL_ANY_SIDE                                                                              \
    template <class Policy, class... Args>                                                      \
    static IMPEL_HOST_DEVICE auto run_users(Policy& policy, Args&... args) {                    \
      return algorithm(policy, args...);                                                        \
    }                                                                                           \
  };                                                                                            \
  }                                                                                             \
  namespace detail {                                                                            \
  IMPEL_KERNELS_BEGIN                                                                           \
  struct algorithm##_algorithm;                                                                 \
  IMPEL_KERNELS_END                                                                             \
  }

// The two public forms, and the last resort that says what is wrong. Packs are taken by value, so
// that these lose to std:: in unqualified calls.
#define IMPEL_PUBLIC_FORMS(algorithm)                                                              \
  IMPEL_KERNELS_BEGIN                                                                              \
  IMPEL_ANY_SIDE                                                                                   \
  template <class... Spelled, class Derived, class... Args,                                        \
            std::enable_if_t<detail::repeats_types<tuple<Spelled...>, Derived, Args...>, int> = 0> \
  IMPEL_HOST_DEVICE auto algorithm(const detail::execution_policy_base<Derived>& policy,           \
                                   Args... args) {                                                 \
    return detail::dispatch<detail::algorithm##_algorithm>(detail::derived_cast(policy), args...); \
  }                                                                                                \
  IMPEL_ANY_SIDE                                                                                   \
  template <                                                                                       \
      class... Spelled, class First, class Second, class... Args,                                  \
      std::enable_if_t<detail::starts_with_range<detail::algorithm##_algorithm, First, Second> &&  \
                           detail::repeats_types<tuple<Spelled...>, First, Second, Args...>,       \
                       int> = 0>                                                                   \
  IMPEL_HOST_DEVICE auto algorithm(First first, Second second, Args... args) {                     \
    return detail::dispatch_without_policy<detail::algorithm##_algorithm>(first, second, args...); \
  }                                                                                                \
  template <class... Spelled>                                                                      \
  auto algorithm(...) {                                                                            \
    return detail::require_form<detail::never<Spelled...>>();                                      \
  }                                                                                                \
  IMPEL_KERNELS_END
