// The algorithms that take a filtered view. Each becomes one call on the range under the filter.
#pragma once

#include "../algorithm/find.h"
#include "../algorithm/sum.h"
#include "../algorithm/transform.h"
#include "positions.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::ranges {

template <class View>
using element_in = value_t<iterator_of<const View>>;

/// The type of an argument, or of its result if it is a future.
template <class T, bool = is_future<T>>
struct awaited_type : settled<T> {};
template <class T>
struct awaited_type<T, true> : type_box<typename T::value_type> {};

template <class T>
typename awaited_type<T>::type value_on_host(const T& given) {
  if constexpr (is_future<T>) {
    return given.get();
  } else {
    return given;
  }
}

template <class Function, class View>
inline constexpr bool takes_elements = ranges::takes_each<Function, iterator_of<const View>>();

/// Whether a call starts with a filtered view, and has no other.
template <class First, class... Rest>
inline constexpr bool filters_first = is_filtered<First> && !(is_filtered<Rest> || ...);

IMPEL_KERNELS_BEGIN

/// Gives `fusion<Algorithm>::on` only filter_views: the positions are listed for any other.
template <class Algorithm>
struct fuses {
  template <class... Args>
  static constexpr bool takes = filters_first<Args...>;

  template <class Mode, class Policy, class Base, class Keep, class Project, class... Args,
            class Self = fusion<Algorithm>>
  static auto run(const Policy& policy, const filter_view<Base, Keep, Project>& view,
                  Args&&... args)
      -> decltype(Self::template on<Mode>(policy, view, static_cast<Args&&>(args)...)) {
    return Self::template on<Mode>(policy, view, static_cast<Args&&>(args)...);
  }

  template <class Mode, class Policy, class Source, class Step, class... Args>
  static auto run([[maybe_unused]] const Policy& policy,
                  [[maybe_unused]] const after_filter<Source, Step>& view,
                  [[maybe_unused]] Args&&... args) {
    if constexpr (Mode::waits) {
      return ranges::with_positions(policy, view, every_element, [&](const auto& range) {
        return fusion<Algorithm>::on_listed(policy, range, static_cast<Args&&>(args)...);
      });
    } else {
      return ranges::refuse<mistake::rank_needs_wait, Mode>();
    }
  }

  template <class... Args>
  static auto on_listed(Args&&... args) {
    return waiting::call<Algorithm>(static_cast<Args&&>(args)...);
  }
};

/// The calls that test each element. `Wanted` is the answer that `Base` looks for.
template <class Algorithm, class Base = Algorithm, bool Wanted = true>
struct fuses_test : fuses<Algorithm> {
  template <class Mode, class Policy, class View, class Predicate>
  static auto on([[maybe_unused]] const Policy& policy, [[maybe_unused]] const View& view,
                 [[maybe_unused]] Predicate pred) {
    if constexpr (takes_elements<Predicate, View>) {
      return Mode::template call<Base>(policy, view.base(), view.template keep_where<Wanted>(pred));
    } else {
      return ranges::refuse<mistake::wrong_parameters, View>();
    }
  }
};

template <>
struct fusion<count_if_algorithm> : fuses_test<count_if_algorithm> {};
template <>
struct fusion<any_of_algorithm> : fuses_test<any_of_algorithm> {};
template <>
struct fusion<none_of_algorithm> : fuses_test<none_of_algorithm> {};
template <>
struct fusion<all_of_algorithm> : fuses_test<all_of_algorithm, none_of_algorithm, false> {};

template <>
struct fusion<count_algorithm> : fuses<count_algorithm> {
  /// With no value, it is the number of the view's elements.
  template <class Mode, class Policy, class View>
  static auto on(const Policy& policy, const View& view) {
    return Mode::template call<count_if_algorithm>(policy, view.base(), view.keep());
  }

  template <class Mode, class Policy, class View, class T>
  static auto on(const Policy& policy, const View& view, const T& value) {
    using test = equals<element_in<View>, typename awaited_type<T>::type>;
    return Mode::template call<count_if_algorithm>(policy, view,
                                                   test{ranges::value_on_host(value)});
  }

  template <class Policy, class Range, class... Value>
  static auto on_listed([[maybe_unused]] const Policy& policy, const Range& range,
                        const Value&... value) {
    if constexpr (is_filtered<Range> || sizeof...(Value) > 0) {
      return waiting::call<count_algorithm>(policy, range, value...);
    } else {
      return range.end() - range.begin();
    }
  }
};

/// It returns nothing, since the view has no end to give.
template <>
struct fusion<for_each_algorithm> : fuses<for_each_algorithm> {
  template <class Mode, class Policy, class View, class Function>
  static auto on([[maybe_unused]] const Policy& policy, [[maybe_unused]] const View& view,
                 [[maybe_unused]] Function f) {
    if constexpr (takes_elements<Function, View>) {
      return Mode::without_result(Mode::template call<for_each_algorithm>(
          policy, view.base(), detail::compose(if_kept{}, view.keep(), view.project(), f)));
    } else {
      return ranges::refuse<mistake::wrong_parameters, View>();
    }
  }

  template <class... Args>
  static void on_listed(Args&&... args) {
    waiting::call<for_each_algorithm>(static_cast<Args&&>(args)...);
  }
};

template <>
struct fusion<reduce_algorithm> : fuses<reduce_algorithm> {
  template <class Mode, class Policy, class View, class Init = element_in<View>,
            class T = typename awaited_type<Init>::type, class Operator = plus<T>>
  static auto on([[maybe_unused]] const Policy& policy, [[maybe_unused]] const View& view,
                 [[maybe_unused]] Init init = Init(), [[maybe_unused]] Operator op = {}) {
    detail::check_init<element_in<View>, T, Operator>();
    constexpr mistake found = ranges::mistake_in_fold<element_in<View>, T, Operator>();
    if constexpr (found != mistake::none) {
      return ranges::refuse<found, Operator>();
    } else if constexpr (neutral<T, Operator>::exists && !is_future<Init>) {
      const T start = init;
      const kept_or<T> read{neutral<T, Operator>::beside(start)};
      return Mode::template call<transform_reduce_algorithm>(
          policy, view.base(), detail::compose(read, view.keep(), view.project()), start, op);
    } else {
      return Mode::template call<reduce_kept_algorithm>(policy, view.base(), view.keep(),
                                                        view.project(), init, op);
    }
  }
};

template <>
struct fusion<sum_algorithm> : fuses<sum_algorithm> {
  template <class Mode, class Policy, class View>
  static auto on(const Policy& policy, const View& view) {
    const auto read = detail::compose(kept_or<element_in<View>>{}, view.keep(), view.project());
    return Mode::template call<sum_algorithm>(policy, ranges::through(view.base(), read));
  }
};

/// `view | transform(f)`, for a function that takes the tuple if it can, and gives a `T`.
template <class T, class View, class Function>
auto projected_as(const View& view, const Function& f) {
  const auto both = detail::compose(in_turn<T>{}, view.project(), f);
  return filter_view(view.base(), view.keep(), both);
}

template <>
struct fusion<transform_reduce_algorithm> : fuses<transform_reduce_algorithm> {
  template <class Mode, class Policy, class View, class Function, class Init, class Operator>
  static auto on([[maybe_unused]] const Policy& policy, [[maybe_unused]] const View& view,
                 [[maybe_unused]] Function f, [[maybe_unused]] Init init,
                 [[maybe_unused]] Operator op) {
    if constexpr (takes_elements<Function, View>) {
      return Mode::template call<reduce_algorithm>(
          policy, ranges::projected_as<typename awaited_type<Init>::type>(view, f), init, op);
    } else {
      return ranges::refuse<mistake::wrong_parameters, View>();
    }
  }
};

template <class Output>
auto start_of(Output& out) {
  if constexpr (is_range<Output>) {
    return ranges::begin_of(out);
  } else {
    return out;
  }
}

template <>
struct fusion<copy_algorithm> : fuses<copy_algorithm> {
  /// A GPU cannot write to the host's memory as it selects, and so copies from a list of positions.
  template <class Mode, class Policy, class View, class Output>
  static auto on(const Policy& policy, const View& view, Output&& out) {
    using place = decltype(ranges::start_of(out));
    [[maybe_unused]] const auto selecting = [&](auto mode) {
      return decltype(mode)::template call<copy_kept_algorithm>(
          policy, view.base(), static_cast<Output&&>(out), view.keep(), view.project());
    };
    [[maybe_unused]] const auto listing = [&](const auto& where) {
      return ranges::with_positions(where, view, every_element, [&](const auto& range) {
        return waiting::call<copy_algorithm>(where, range, static_cast<Output&&>(out));
      });
    };
    if constexpr (cannot_hold<element_in<View>, Output>) {
      return ranges::refuse<mistake::output_shape, Mode>();
    } else if constexpr (!is_gpu<typename unordered<Policy>::type> || !is_iterator<place>) {
      return selecting(Mode{});
    } else if constexpr (rests_on_host<place> || !is_random_access<place>) {
      if constexpr (Mode::waits) {
        return listing(policy);
      } else {
        return ranges::refuse<mistake::host_copy_needs_wait, Mode>();
      }
    } else if constexpr (std::is_pointer_v<place> && Mode::waits) {
      const bool reaches = context_of(detail::derived_cast(policy)).reaches(ranges::start_of(out));
      return reaches ? selecting(Mode{}) : listing(policy);
    } else {
      return selecting(Mode{});
    }
  }
};

template <>
struct fusion<copy_if_algorithm> : fuses<copy_if_algorithm> {
  template <class Mode, class Policy, class View, class Output, class Predicate>
  static auto on([[maybe_unused]] const Policy& policy, [[maybe_unused]] const View& view,
                 [[maybe_unused]] Output&& out, [[maybe_unused]] Predicate pred) {
    if constexpr (takes_elements<Predicate, View>) {
      return Mode::template call<copy_kept_algorithm>(
          policy, view.base(), static_cast<Output&&>(out), view.template keep_where<true>(pred),
          view.project());
    } else {
      return ranges::refuse<mistake::wrong_parameters, View>();
    }
  }
};

template <>
struct fusion<transform_algorithm> : fuses<transform_algorithm> {
  template <class Mode, class Policy, class View, class Output, class Function>
  static auto on(const Policy& policy, const View& view, Output&& out, Function f) {
    return Mode::template call<copy_algorithm>(policy, view | transform_step<Function>{{}, f},
                                               static_cast<Output&&>(out));
  }
};

template <>
struct fusion<distinct_algorithm> : fuses<distinct_algorithm> {
  template <class Mode, class Policy, class View, class Output, class... Rest>
  static auto on(const Policy& policy, const View& view, Output&& out, Rest... rest) {
    return Mode::template call<distinct_kept_algorithm>(
        policy, view.values(), static_cast<Output&&>(out), view.flags().begin(), rest...);
  }
};

/// The range under a filter, through the later steps.
template <class Range>
decltype(auto) unfiltered(Range&& range) {
  if constexpr (is_filtered<Range>) {
    return range.values();
  } else {
    return static_cast<Range&&>(range);
  }
}

/// Whether each row's key and value are both kept.
template <class Keys, class Values>
auto flags_of([[maybe_unused]] const Keys& keys, [[maybe_unused]] const Values& values) {
  if constexpr (is_filtered<Keys> && is_filtered<Values>) {
    return impel::zip(keys.flags(), values.flags()) | impel::transform(logical_and<bool>{});
  } else if constexpr (is_filtered<Keys>) {
    return keys.flags();
  } else {
    return values.flags();
  }
}

/// It also takes one range of (key, value) in place of two ranges.
template <>
struct fusion<group_reduce_algorithm> {
  template <class First, class... Rest>
  static constexpr bool on_rows = (0 + ... + int{is_range<Rest> || is_position<Rest>}) == 2 &&
                                  tuples::arity<element_of<First>> == 2 &&
                                  !(is_filtered<Rest> || ...);

  template <class First, class Second = int, class... Rest>
  static constexpr bool takes_columns = (is_filtered<First> ||
                                         is_filtered<Second>)&&!(is_filtered<Rest> || ...);

  template <class... Args>
  static constexpr bool takes = on_rows<Args...> || takes_columns<Args...>;

  template <class Mode, class Policy, class Rows, class KeysOut, class ValuesOut, class... Rest,
            std::enable_if_t<on_rows<Rows, KeysOut, ValuesOut, Rest...>, int> = 0>
  static auto run(const Policy& policy, Rows&& rows, KeysOut&& keys_out, ValuesOut&& values_out,
                  Rest&&... rest) {
    if constexpr (needs_positions<plain_t<Rows>>) {
      return fuses<group_reduce_algorithm>::run<Mode>(policy, rows, keys_out, values_out, rest...);
    } else if constexpr (is_filtered<Rows>) {
      return Mode::template call<group_kept_algorithm>(
          policy, rows.values() | impel::elements<0>, rows.values() | impel::elements<1>,
          static_cast<KeysOut&&>(keys_out), static_cast<ValuesOut&&>(values_out),
          rows.flags().begin(), rest...);
    } else if constexpr (!Mode::waits && ranges::is_temporary_container<Rows>()) {
      return ranges::refuse<mistake::call_outlives_temporary, Mode>();
    } else {
      const auto whole = ranges::as_subrange(rows);
      return Mode::template call<group_reduce_algorithm>(
          policy, whole | impel::elements<0>, whole | impel::elements<1>,
          static_cast<KeysOut&&>(keys_out), static_cast<ValuesOut&&>(values_out), rest...);
    }
  }

  template <class Mode, class Policy, class Keys, class Values, class KeysOut, class ValuesOut,
            class... Rest,
            std::enable_if_t<!on_rows<Keys, Values, KeysOut, ValuesOut, Rest...>, long> = 0>
  static auto run([[maybe_unused]] const Policy& policy, [[maybe_unused]] Keys&& keys,
                  [[maybe_unused]] Values&& values, [[maybe_unused]] KeysOut&& keys_out,
                  [[maybe_unused]] ValuesOut&& values_out, [[maybe_unused]] Rest&&... rest) {
    if constexpr (!needs_positions<plain_t<Keys>> && !needs_positions<plain_t<Values>>) {
      return Mode::template call<group_kept_algorithm>(
          policy, ranges::unfiltered(static_cast<Keys&&>(keys)),
          ranges::unfiltered(static_cast<Values&&>(values)), static_cast<KeysOut&&>(keys_out),
          static_cast<ValuesOut&&>(values_out), ranges::flags_of(keys, values).begin(), rest...);
    } else {
      return ranges::refuse<mistake::columns_apart, Mode>();
    }
  }

  template <class... Args>
  static auto on_listed(Args&&... args) {
    return waiting::call<group_reduce_algorithm>(static_cast<Args&&>(args)...);
  }
};

IMPEL_KERNELS_END
}  // namespace detail::ranges
IMPEL_NAMESPACE_END
