// The one mechanism behind every asynchronous call.
#pragma once

#include "../../memory/detail/real_policy.h"
#include "../../ranges/fusion.h"
#include "arguments.h"
#include "overloads.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Result>
auto empty_future() {
  if constexpr (std::is_void_v<Result>) {
    return async::event();
  } else {
    return async::future<typename unspelled<Result>::type>();
  }
}

template <class Arguments, std::size_t Index>
struct blocking_argument {
  using type = plain_t<decltype(std::declval<Arguments&>().template plain<Index>())>;
};

/// What the blocking call on these arguments is. nvcc loses a pack that reaches it by an alias.
template <class Algorithm, class... Args>
struct blocking_call {
  using traits = call_traits_of<Algorithm, Args...>;

  template <class Policy>
  static constexpr bool exists =
      is_valid<own_call, Algorithm, runner_t<traits, Policy>, passed_t<Args>...>;

  template <class Policy>
  struct under {
    using result = own_call<Algorithm, runner_t<traits, Policy>, passed_t<Args>...>;
  };
};

template <class Policy>
inline constexpr bool is_ordered_policy = false;
template <class Policy>
inline constexpr bool is_ordered_policy<ordered_policy<Policy>> = true;

/// The position of the first future of a value that stands where a range goes beside the first, or
/// else 0. An output must follow it.
template <class Algorithm, class First, class... Args>
constexpr std::size_t repeated_argument() {
  if constexpr ((is_future<plain_t<Args>> || ...)) {
    constexpr std::size_t start = is_policy<plain_t<First>> || is_ordered_policy<plain_t<First>>;
    constexpr form roles = Algorithm::forms.longest();
    constexpr bool is_value[] = {false, is_future<plain_t<Args>> && !ranges::is_position<Args>...};
    constexpr bool is_range[] = {false, (ranges::is_range<Args> || ranges::is_position<Args>)...};
    constexpr bool on_ranges = start == 1 && ranges::starts_with_whole_range<Args...>;
    for (std::size_t k = 1, found = 0; k <= sizeof...(Args); ++k) {
      if (found != 0 && is_range[k]) return found;
      const role use = on_ranges ? ranges::role_on_ranges(roles, k - start) : roles[k - start];
      if (found == 0 && is_value[k] && use == role::beside) found = k;
    }
  }
  return 0;
}

template <class T>
inline constexpr bool repeats_future = false;
template <class T, class... Rest>
inline constexpr bool repeats_future<constant_iterator<async::future<T>, Rest...>> = true;

template <bool Repeats, class Argument>
decltype(auto) repeated_if(Argument&& argument) {
  if constexpr (Repeats) {
    return impel::repeat(argument).begin();
  } else {
    return static_cast<Argument&&>(argument);
  }
}

IMPEL_KERNELS_BEGIN

template <class Algorithm, class Positions, class... Args>
class async_call;

template <class Algorithm, std::size_t... Index, class... Args>
class async_call<Algorithm, std::index_sequence<Index...>, Args...> {
  using arguments = async_arguments<Algorithm, Args...>;
  using blocking = blocking_call<Algorithm, typename blocking_argument<arguments, Index>::type...>;

 public:
  explicit async_call(async::event earlier, Args... args)
      : earlier_(std::move(earlier)), args_(static_cast<Args>(args)...) {
    (detail::add_events(earlier_, args), ...);
  }

  template <class Policy>
  auto run(Policy& policy) {
    if constexpr (is_dispatcher<Policy>) {
      static_assert(is_valid<gpu_system_member, Policy>,
                    "impel: a call across ranks has no asynchronous form; make the blocking call, "
                    "or pass policy.local() to run it on this rank's data alone.");
      return policy.visit([&](auto& real) { return this->template run_as<true>(real); });
    } else {
      return run_as<false>(policy);
    }
  }

  auto run_where_iterators_say() {
    implied_system_t<Algorithm, typename blocking::traits> system{};
    static_assert(!is_run_time_tag<decltype(system)>,
                  "impel: an asynchronous call on an any_vector needs its policy.");
    return run(system);
  }

 private:
  template <bool Dispatched, class Policy>
  auto run_as(Policy& policy) {
    if constexpr (detail::require_form<blocking::template exists<Policy>>()) {
      auto future = detail::empty_future<typename blocking::template under<Policy>::result>();
      if constexpr (is_gpu<Policy>) {
        enqueue<Dispatched>(policy, future);
      } else {
        run_now<Dispatched>(policy, future);
      }
      return future;
    }
  }

  /// A policy that is chosen at run time always checks that it can reach its ranges.
  template <bool Dispatched, class Policy, class... Passed>
  static auto call_with(Policy& policy, Passed&&... args) {
    if constexpr (Dispatched) check_reach(type_box<Algorithm>{}, policy, args...);
    return detail::on_host::dispatch<Algorithm>(policy, args...);
  }

  /// Gives `next` the failure of any work that it follows. The failure of other work that was
  /// dropped is thrown instead, since `next` may be dropped too.
  void inherit_failures(work& next) const {
    for (const auto& part : future_access::parts_of(earlier_)) next.inherit_failure_of(*part);
    next.throw_dropped_failure();
  }

  template <bool Dispatched, class Policy, class Future>
  void run_now(Policy& policy, Future& future) {
    const auto done = std::make_shared<work>();
    future_access::add(future, done);
    inherit_failures(*done);
    if (done->has_failed()) return;
    try {
      earlier_.wait();
      if constexpr (is_future<Future>) {
        future_access::outcome_of(future).known.emplace(
            call_with<Dispatched>(policy, args_.template plain<Index>()...));
      } else {
        call_with<Dispatched>(policy, args_.template plain<Index>()...);
      }
    } catch (...) {
      done->fail();
    }
  }

  template <bool Dispatched, class Policy, class Future>
  void enqueue(Policy& policy, Future& future) {
    using call_policy = deferring<Policy>;
    const auto queued = std::make_shared<typename call_policy::stream_work>(
        detail::settings_of<typename call_policy::settings_type>(policy).waits);
    future_access::add(future, queued);
    inherit_failures(*queued);
    for (const auto& part : future_access::parts_of(earlier_)) {
      if (part->is_held_object()) queued->keep(part);
    }
    const call_name name(Algorithm::name);
    call_policy call(policy, *queued, !future_access::parts_of(earlier_).empty());
    try {
      join_captures(call);
      typename call_policy::plain_context stream(call);
      queued->begin(stream);
      try {
        if (!queued->has_failed()) {
          for (const auto& part : future_access::parts_of(earlier_)) queued->follow(*part, stream);
          call.take_scratch_from(policy);
          enqueue_algorithm<Dispatched>(call, future);
        }
      } catch (...) {
        queued->fail();
      }
      if (queued->is_captured()) call_policy::stream_work::give_to_graph(queued, stream);
      queued->end(stream);
    } catch (...) {
      queued->fail();
    }
    // Nobody can wait for a graph's future, so its failure would never arrive.
    if (queued->is_captured()) queued->throw_if_failed();
  }

  /// This comes first, since it decides whether the call's own stream is being captured.
  template <class Call>
  void join_captures(Call& call) const {
    for (const auto& part : future_access::parts_of(earlier_)) {
      auto* other = Call::stream_work::of(*part);
      if (!other || !other->is_captured()) continue;
      typename Call::plain_context stream(call);
      other->hold_back(stream);
    }
  }

  template <bool Dispatched, class Call, class Future>
  void enqueue_algorithm(Call& call, Future& future) {
    constexpr bool opens = is_future<Future> || arguments::has_late;
    if constexpr (is_future<Future>) {
      detail::record(future_access::outcome_of(future),
                     call_with<Dispatched>(call, args_.template deferred<Index, opens>(call)...));
    } else {
      call_with<Dispatched>(call, args_.template deferred<Index, opens>(call)...);
    }
  }

  async::event earlier_;
  arguments args_;
};

template <class Algorithm, class First, class... Args>
auto call_async(First&& first, Args&&... args);

/// The mode of an asynchronous call on ranges.
struct not_waiting {
  static constexpr bool waits = false;

  template <class Algorithm, class... Args>
  static auto call(Args&&... args) {
    return detail::call_async<Algorithm>(static_cast<Args&&>(args)...);
  }

  template <class Result>
  static async::event without_result(const Result& result) {
    return result;
  }
};

template <class Algorithm, std::size_t... Index, class... Args>
auto call_repeating(std::index_sequence<Index...> /*all*/, Args&&... args) {
  return detail::call_async<Algorithm>(
      detail::repeated_if<Index == repeated_argument<Algorithm, Args...>()>(
          static_cast<Args&&>(args))...);
}

template <class Algorithm, class First, class... Args>
auto call_async(First&& first, Args&&... args) {
  using first_type = plain_t<First>;
  using with_policy = async_call<Algorithm, std::index_sequence_for<Args...>, Args&&...>;
  if constexpr ((repeats_future<plain_t<Args>> || ...)) {
    return ranges::refuse<ranges::mistake::range_of_futures, Algorithm>();
  } else if constexpr (repeated_argument<Algorithm, First, Args...>() != 0) {
    return detail::call_repeating<Algorithm>(std::index_sequence_for<First, Args...>{},
                                             static_cast<First&&>(first),
                                             static_cast<Args&&>(args)...);
  } else if constexpr ((is_ordered_policy<first_type> ||
                        is_policy<first_type>)&&ranges::starts_with_whole_range<Args...>) {
    const auto on_iterators = [](auto&&... parts) {
      return detail::call_async<Algorithm>(static_cast<decltype(parts)>(parts)...);
    };
    return ranges::call_on_ranges<Algorithm, not_waiting>(on_iterators, first,
                                                          static_cast<Args&&>(args)...);
  } else if constexpr (is_ordered_policy<first_type>) {
    return with_policy(first.earlier, static_cast<Args&&>(args)...)
        .run(detail::derived_cast(first.policy));
  } else if constexpr (is_policy<first_type>) {
    return with_policy({}, static_cast<Args&&>(args)...).run(detail::derived_cast(first));
  } else {
    using call = async_call<Algorithm, std::index_sequence_for<First, Args...>, First&&, Args&&...>;
    return call({}, static_cast<First&&>(first), static_cast<Args&&>(args)...)
        .run_where_iterators_say();
  }
}

template <class T>
inline constexpr bool names_policy = is_policy<plain_t<T>> || is_ordered_policy<plain_t<T>>;

/// An object, so that after a `using` no argument-dependent lookup prefers the blocking call.
template <class Algorithm>
struct async_form {
  /// A copy may have a policy for each side. It then runs under the GPU's, if one is, and follows
  /// the events of both.
  template <class First, class Second, class... Args>
  auto operator()(First&& first, Second&& second, Args&&... args) const {
    if constexpr (Algorithm::crosses_systems && names_policy<First> && names_policy<Second>) {
      const auto from = first.after();
      const auto to = second.after();
      if constexpr (is_gpu<decltype(from.policy)>) {
        return detail::call_async<Algorithm>(from.after(to.earlier), static_cast<Args&&>(args)...);
      } else {
        return detail::call_async<Algorithm>(to.after(from.earlier), static_cast<Args&&>(args)...);
      }
    } else {
      return detail::call_async<Algorithm>(
          static_cast<First&&>(first), static_cast<Second&&>(second), static_cast<Args&&>(args)...);
    }
  }
};

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
