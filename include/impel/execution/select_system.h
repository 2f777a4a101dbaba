// The system that serves iterators of several systems.
#pragma once

#include "systems.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// No one system can reach all the iterators.
struct mixed_systems {};

/// The system of an any_vector's memory, which may turn out to be the host's or a GPU's.
template <class System>
inline constexpr bool is_run_time_tag = false;

namespace lookup {

template <class... Systems>
not_customised select_system(Systems&&...);

template <class... Systems>
using select_system_call = decltype(select_system(std::declval<Systems&>()...));

}  // namespace lookup

template <class First, class Second>
constexpr auto common_of_two() {
  if constexpr (std::is_same_v<First, Second> || std::is_same_v<Second, any_system_tag> ||
                is_run_time_tag<First>) {
    return type_box<First>{};
  } else if constexpr (std::is_same_v<First, any_system_tag> || is_run_time_tag<Second>) {
    return type_box<Second>{};
  } else if constexpr (!is_policy<First> || !is_policy<Second>) {
    return type_box<mixed_systems>{};
  } else if constexpr (!(is_own_policy<First> &&
                         is_own_policy<Second>)&&customisation<lookup::select_system_call, First,
                                                               Second>::value) {
    return type_box<plain_t<lookup::select_system_call<First, Second>>>{};
  } else if constexpr (is_gpu<First> != is_gpu<Second>) {
    return type_box<mixed_systems>{};
  } else if constexpr (std::is_convertible_v<First, Second>) {
    return type_box<Second>{};
  } else {
    return type_box<First>{};
  }
}

template <class System>
struct system_fold {
  using type = System;

  template <class Next>
  system_fold<typename decltype(common_of_two<System, Next>())::type> operator|(
      system_fold<Next>) const;
};

/// any_system_tag yields to every other system, and a derived system to its base. A CPU system
/// beside a GPU system gives mixed_systems. All yield to a run_time_tag.
template <class... Systems>
using common_system_t =
    typename decltype((system_fold<any_system_tag>{} | ... | system_fold<Systems>{}))::type;

}  // namespace detail
IMPEL_NAMESPACE_END
