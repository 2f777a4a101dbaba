// Matches the arguments of one call with their roles.
#pragma once

#include "../arguments.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::checks {

template <class Algorithm, class Positions, class... Args>
struct call_roles;

template <class Algorithm, std::size_t... K, class... Args>
struct call_roles<Algorithm, std::index_sequence<K...>, Args...> {
  template <std::size_t Position, class Argument>
  static constexpr bool is_range =
      Position < roles_among<Algorithm, sizeof...(Args)>&& is_iterator<Argument>;

  /// The form that ends with the call's last iterator.
  static constexpr form chosen() {
    std::size_t count = 0;
    ((count = is_range<K, Args> ? K + 1 : count), ...);
    return Algorithm::forms.within(count);
  }

  /// Calls `visit(choice<position>{}, argument)` for each iterator.
  template <class Visit>
  static void each_iterator(Visit visit, const Args&... args) {
    const auto one = [&](auto position, const auto& argument) {
      if constexpr (is_range<decltype(position)::value, plain_t<decltype(argument)>>)
        visit(position, argument);
    };
    (one(std::integral_constant<std::size_t, K>{}, args), ...);
  }
};

template <class Algorithm, class... Args>
using roles_in = call_roles<Algorithm, std::index_sequence_for<Args...>, Args...>;

/// The argument at `Position`.
template <std::size_t Position, class... Args>
const auto& argument(const Args&... args) {
  return *impel::get<Position>(tuple<const Args*...>(detail::address_of(args)...));
}

}  // namespace detail::checks
IMPEL_NAMESPACE_END
