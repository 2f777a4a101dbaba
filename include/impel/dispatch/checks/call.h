// What IMPEL_CHECKED does before each call: it applies the checks that the arguments' roles ask
// for.
#pragma once

#include <string_view>

#include "../ranges.h"
#include "indices.h"
#include "reach.h"
#include "sortedness.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::checks {

/// The argument at `Position`.
template <std::size_t Position, class... Args>
const auto& argument(const Args&... args) {
  return *impel::get<Position>(tuple<const Args*...>(detail::address_of(args)...));
}

IMPEL_KERNELS_BEGIN

template <class Algorithm, class Policy, class... Args>
class checked_call {
  using traits = call_traits_of<Algorithm, Args...>;
  static constexpr form roles = traits::template form_of<Algorithm>();
  static constexpr std::size_t count = sizeof...(Args);

  /// `no_view` past the last argument.
  template <std::size_t Index>
  using type_at = std::tuple_element_t<lesser(Index, count), tuple<Args..., no_view>>;

  /// Whether a range starts at `Index`, whose length the host knows at once.
  template <std::size_t Index>
  static constexpr bool is_measured() {
    if constexpr (!(starts_range(roles[Index]) || roles[Index] == role::middle) ||
                  !is_iterator<type_at<Index>>) {
      return false;
    } else if constexpr (roles[Index + 1] == role::size) {
      return is_random_access<type_at<Index>> && std::is_integral_v<type_at<Index + 1>>;
    } else {
      return is_random_access<type_at<Index>> && std::is_same_v<type_at<Index>, type_at<Index + 1>>;
    }
  }

 public:
  static void check(const Policy& policy, const Args&... args) {
    index_t lengths[count + 1] = {};
    traits::each_iterator(
        [&](auto k, const auto& /*iterator*/) {
          lengths[decltype(k)::value] = length_at<decltype(k)::value>(args...);
        },
        args...);
    note_count<role::how_many>(lengths, args...);
    note_count<role::segment_length>(lengths, args...);
    const std::vector<span> spans = spans_of(lengths, args...);
    checks::check_spans(Algorithm::name, spans);

    constexpr bool has_map = roles.has(role::gathered) || roles.has(role::map);
    if constexpr (has_map || roles[0] == role::sorted_start) {
      if (!checks::may_inspect(policy)) return;
      if constexpr (has_map) {
        check_map(policy, lengths[0], spans, args...);
      } else if constexpr (roles.size() == 2) {
        check_search(policy, lengths[0], args...);
      } else {
        traits::each_iterator(
            [&](auto k, const auto& /*iterator*/) {
              check_order<decltype(k)::value>(policy, lengths[decltype(k)::value], args...);
            },
            args...);
      }
    }
  }

 private:
  template <role Use>
  static void note_count([[maybe_unused]] index_t* lengths, [[maybe_unused]] const Args&... args) {
    constexpr std::size_t position = roles.position_of(Use);
    if constexpr (roles.has(Use) && std::is_integral_v<type_at<position>>)
      lengths[position] = detail::as_many_as(checks::argument<position>(args...));
  }

  /// The length of the range that starts at `Index`, or 0 if there is none to be known.
  template <std::size_t Index>
  static index_t length_at([[maybe_unused]] const Args&... args) {
    if constexpr (!is_measured<Index>()) {
      return 0;
    } else if constexpr (roles[Index + 1] == role::size) {
      return larger<index_t>(0, static_cast<index_t>(checks::argument<Index + 1>(args...)));
    } else {
      const auto n = static_cast<index_t>(impel::distance(checks::argument<Index>(args...),  //
                                                          checks::argument<Index + 1>(args...)));
      if (n >= 0) return n;
      detail::report_misuse(
          Algorithm::name,
          "argument %zu ends a range %lld elements before argument %zu starts it; pass "
          "the start first, and take both from one container.",
          Index + 2, -static_cast<long long>(n), Index + 1);
    }
  }

  static std::vector<span> spans_of(const index_t* lengths, const Args&... args) {
    std::vector<span> spans;
    const auto add = [&](std::size_t position, const auto& iterator) {
      const index_t n = elements_used(roles, position, lengths);
      checks::each_array(iterator, [&](const array& memory) {
        if (n > 0 && memory.step != 0) spans.push_back({memory, n, position, roles[position]});
      });
    };
    traits::each_iterator(add, args...);
    return spans;
  }

  template <std::size_t Index>
  static void check_order([[maybe_unused]] const Policy& policy, [[maybe_unused]] index_t n,
                          [[maybe_unused]] const Args&... args) {
    if constexpr ((roles[Index] == role::sorted_start || roles[Index] == role::middle) &&
                  is_measured<Index>()) {
      using one = value_t<type_at<0>>;
      using other = value_t<type_at<2>>;
      // A comparator of two types need not take two elements of one.
      if constexpr (count > roles.size()) {
        if constexpr (std::is_same_v<one, other> &&
                      std::is_copy_constructible_v<type_at<count - 1>>) {
          checks::check_sorted(Algorithm::name, Index, policy, checks::argument<Index>(args...), n,
                               checks::argument<count - 1>(args...));
        }
      } else if constexpr (std::is_same_v<one, other> ||
                           (std::is_arithmetic_v<one> && std::is_arithmetic_v<other>)) {
        checks::check_sorted(Algorithm::name, Index, policy, checks::argument<Index>(args...), n,
                             less_for<type_at<Index>>{});
      }
    }
  }

  static void check_search([[maybe_unused]] const Policy& policy, [[maybe_unused]] index_t n,
                           [[maybe_unused]] const Args&... args) {
    using value = typename settled<type_at<2>>::type;
    if constexpr (count > 2 && is_measured<0>() && std::is_same_v<fetched_t<value>, value> &&
                  std::is_copy_constructible_v<value> && std::is_copy_constructible_v<type_at<3>>) {
      constexpr bool upper = std::string_view(Algorithm::name) == "upper_bound";
      const value& sought = checks::argument<2>(args...);
      if constexpr (count > 3) {
        checks::check_searchable<upper>(Algorithm::name, policy, checks::argument<0>(args...), n,
                                        sought, checks::argument<3>(args...));
      } else {
        checks::check_searchable<upper>(Algorithm::name, policy, checks::argument<0>(args...), n,
                                        sought,
                                        typename default_order<value_t<type_at<0>>, value>::type{});
      }
    }
  }

  /// The view of whether each element of a map is used.
  static auto used_flags([[maybe_unused]] const Policy& policy,
                         [[maybe_unused]] const Args&... args) {
    if constexpr (!roles.has(role::stencil)) {
      return repeated<bool>{true};
    } else {
      const auto stencil = detail::to_view<Policy::functor_side>(
          checks::argument<roles.position_of(role::stencil)>(args...));
      if constexpr (count > roles.size()) {
        return detail::map_view(
            detail::answers_for<true>(policy, checks::argument<count - 1>(args...)), stencil);
      } else {
        return detail::map_view(is_true{}, stencil);
      }
    }
  }

  static void check_map([[maybe_unused]] const Policy& policy, [[maybe_unused]] index_t n,
                        [[maybe_unused]] const std::vector<span>& spans,
                        [[maybe_unused]] const Args&... args) {
    constexpr bool gathers = roles.has(role::gathered);
    constexpr std::size_t map = gathers ? 0 : roles.position_of(role::map);
    constexpr std::size_t target = gathers ? roles.position_of(role::gathered) : roles.size() - 1;
    if constexpr (!traits::needs_one_thread) {
      std::vector<span> others;
      for (const span& each : spans) {
        if (!gathers || is_output(each.use)) others.push_back(each);
      }
      checks::each_array(checks::argument<target>(args...), [&](const array& memory) {
        if (memory.step == 0) return;
        checks::check_indices(Algorithm::name, policy,
                              detail::to_view<Policy::functor_side>(checks::argument<map>(args...)),
                              used_flags(policy, args...), n, memory, target, others);
      });
    }
  }
};

template <class Algorithm, class Policy, class... Args>
void check_call(const Policy& policy, const Args&... args) {
  if (reach::is_in_kernel()) return;
  check_reach(type_box<Algorithm>{}, policy, args...);
  if ((is_open<Args> || ...) && !checks::may_inspect(policy)) return;
  checked_call<Algorithm, Policy, plain_t<decltype(detail::settle(args))>...>::check(
      policy, detail::settle(args)...);
}

IMPEL_KERNELS_END
}  // namespace detail::checks
IMPEL_NAMESPACE_END
