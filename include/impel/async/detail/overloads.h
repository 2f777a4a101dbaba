// Gives a user's overload an asynchronous call on a GPU. It gets what a blocking call would give
// it: the user's own policy, and positions and values that the host knows.
#pragma once

#include "../../algorithm/tabulate.h"
#include "../../dispatch/predicates.h"
#include "deferring.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// An argument, once the host has waited for whatever part of it lies in device memory.
template <class T>
struct awaited : type_box<T> {
  template <class Call>
  static T& of(Call& /*call*/, T& argument) {
    return argument;
  }
};

template <class Iterator, class Call, class Openness>
struct awaited<open_iterator<Iterator, Call, Openness>> : type_box<Iterator> {
  static Iterator of(Call& /*call*/, open_iterator<Iterator, Call, Openness> position) {
    return position.settled();
  }
};

template <class T>
struct awaited<future_value<T>> : type_box<T> {
  template <class Call>
  static T of(Call& call, future_value<T> value) {
    call.wait();  // In a capture, this is the error to report.
    bare_optional<T> copy;
    typename Call::plain_context stream(call);
    stream.transfer(&copy, value.place, sizeof(T));
    stream.wait();
    return copy.value;
  }
};

template <class Call>
struct awaited<pending_count<Call>> : type_box<index_t> {
  static index_t of(Call& /*call*/, const pending_count<Call>& count) { return count; }
};

// The functors that hold an algorithm's values, which an overload may call on the host.
template <class Equal, class T>
struct awaited<equals_value<Equal, T>> : type_box<equals_value<Equal, fetched_t<T>>> {
  template <class Call>
  static equals_value<Equal, fetched_t<T>> of(Call& call, equals_value<Equal, T>& test) {
    return {awaited<T>::of(call, test.value)};
  }
};

template <class T, class Step>
struct awaited<progression<T, Step>> : type_box<progression<fetched_t<T>, fetched_t<Step>>> {
  template <class Call>
  static progression<fetched_t<T>, fetched_t<Step>> of(Call& call, progression<T, Step>& terms) {
    return {awaited<T>::of(call, terms.init), awaited<Step>::of(call, terms.step)};
  }
};

/// An overload's result, in the type that Impel's own algorithm gives its caller. A caller that
/// drops the result asks nothing of its type.
template <class Own, class Result>
auto as_own_result(type_box<Own> /*own*/, Result result) {
  return static_cast<std::conditional_t<std::is_constructible_v<Own, Result>, Own, Result>>(
      std::move(result));
}

template <class First, class Second, class Result>
pair<First, Second> as_own_result(type_box<pair<First, Second>> /*own*/, Result ends) {
  return {First(ends.first), Second(ends.second)};
}

template <class Policy>
struct overloads<deferring<Policy>> {
  using stand_in = deferring<Policy>;

  static constexpr bool may_exist = overloads<Policy>::may_exist;

  template <class Algorithm, class... Args>
  static constexpr bool take = is_overloaded<Algorithm, Policy, typename awaited<Args>::type...>;

  template <class Algorithm, class... Args>
  static auto run(stand_in& policy, Args&... args) {
    // An overload may work on any stream, or on the host.
    if (policy.follows_events && !policy.work.is_captured()) policy.wait();
    const auto run_users = [&](auto&&... known) {
      return Algorithm::run_users(policy.original, known...);
    };
    if constexpr (std::is_void_v<typename Algorithm::template users_call<
                      Policy, typename awaited<Args>::type...>>) {
      run_users(awaited<Args>::of(policy, args)...);
    } else {
      return detail::as_own_result(type_box<own_call<Algorithm, stand_in, Args...>>{},
                                   run_users(awaited<Args>::of(policy, args)...));
    }
  }

  static index_t length_on_host(stand_in& policy, length n) {
    return n.actual
               ? detail::lesser(n.bound, awaited<future_value<index_t>>::of(policy, {n.actual}))
               : n.bound;
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
