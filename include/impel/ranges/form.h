// Turns a call on ranges into the same call on iterators, once their lengths are known to fit.
#pragma once

#include "../backend/common/elements.h"
#include "../core/misuse.h"
#include "../core/pair.h"
#include "../dispatch/entry.h"
#include "../dispatch/ranges.h"
#include "../dispatch/roles.h"
#include "../execution/scratch_source.h"
#include "../iterator/discard_iterator.h"
#include "call_checks.h"

#if IMPEL_CHECKS_CALLS
#include "../dispatch/checks/arrays.h"
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail::ranges {

/// One argument of a call. `position` counts from 1, after the policy. An iterator that stands for
/// a range has an unknown `length`.
struct argument {
  role use;
  index_t length;
  int position = 0;
  index_t needed = unknown_length;

  bool is_short() const { return length != unknown_length && length < needed; }

  void require_room(const char* call, const char* writes) const {
    if (!is_short()) return;
    report_misuse(call,
                  "the output that is argument %d after the policy has room for %lld elements, but "
                  "the call %s %lld; make it longer.",
                  position, static_cast<long long>(length), writes, static_cast<long long>(needed));
  }
};

/// Works out what each argument needs, and throws if the lengths alone show that one lacks it.
/// Returns whether an output is shorter than the most that the data could call for. If the call's
/// length is `open`, its other inputs may be longer.
inline bool check_lengths(const char* call, argument* arguments, int count, bool open) {
  call_lengths lengths{arguments[0].length};
  for (int k = 1; k < count; ++k) lengths.note(arguments[k].use, arguments[k].length);
  bool may_overflow = false;
  for (int k = 0; k < count; ++k) {
    argument& given = arguments[k];
    given.position = k + 1;
    given.needed = length_for(given.use, lengths);
    if (given.needed == unknown_length || given.length == unknown_length) continue;
    if (depends_on_data(given.use)) {
      may_overflow = may_overflow || given.is_short();
    } else if (is_output(given.use)) {
      given.require_room(call, open ? "may write" : "writes");
    } else if (open ? given.is_short() : given.length != given.needed) {
      report_misuse(call,
                    "the range that is argument %d after the policy has %lld elements, but the "
                    "others call for %lld; make the lengths agree.",
                    given.position, static_cast<long long>(given.length),
                    static_cast<long long>(given.needed));
    }
  }
  return may_overflow;
}

/// An array with a pointer after it starts a call on iterators, as in `sort(policy, a, a + n)`.
template <class First, class... Rest>
inline constexpr bool starts_with_whole_range = is_range<First>;
template <class First, class Second, class... Rest>
inline constexpr bool starts_with_whole_range<First, Second, Rest...> =
    starts_with_whole_range<First> && !(is_array<First> && is_iterator<std::decay_t<Second>> &&
                                        std::is_pointer_v<std::decay_t<Second>>);

/// An `_n` algorithm has no range form.
template <class Algorithm, class... Args>
using if_range_call =
    std::enable_if_t<!takes_length<Algorithm> && starts_with_whole_range<Args...>, int>;

/// With `AtMost`, an open range counts as the most that it can be.
template <role Use, bool AtMost, class Argument>
index_t measure([[maybe_unused]] Argument& given) {
  if constexpr (is_count(Use) && std::is_constructible_v<index_t, Argument&>) {
    return detail::as_many_as(given);
  } else if constexpr (is_count(Use)) {
    return detail::as_many_as(given.get());  // A future, which the call would wait for anyway.
  } else if constexpr (Use != role::value && is_range<Argument> && AtMost) {
    return ranges::most_in(given);
  } else if constexpr (Use != role::value && is_range<Argument>) {
    return ranges::size_of(given);
  } else {
    return unknown_length;
  }
}

/// The role of argument `k` of a call on ranges, where a start stands for its end too.
constexpr role role_on_ranges(form roles, std::size_t k) {
  for (std::size_t position = 0; position <= k; ++position) {
    if (roles[position] == role::end) ++k;
  }
  return roles[k];
}

constexpr std::size_t size_on_ranges(form roles) {
  std::size_t size = 0;
  while (role_on_ranges(roles, size) != role::value) ++size;
  return size;
}

/// Whether there is anything for check_call to check.
constexpr bool has_lengths(form roles) {
  for (std::size_t k = 0; k < roles.size(); ++k) {
    if (roles[k] == role::middle || length_for(roles[k], {0}) != unknown_length) return true;
  }
  return false;
}

template <class Argument>
constexpr bool can_serve_as(role use) {
  if (use == role::segment_length) return !is_range<Argument> && !is_iterator<plain_t<Argument>>;
  return use == role::value || use == role::how_many ||
         (use != role::middle && is_range<Argument>) ||
         (!starts_range(use) && is_position<Argument>);
}

template <class... Args>
constexpr bool takes(form roles) {
  std::size_t k = 0;
  return sizeof...(Args) >= size_on_ranges(roles) &&
         (ranges::can_serve_as<Args>(role_on_ranges(roles, k++)) && ...);
}

/// Where the end of a second range is optional, as in `mismatch`, the lengths are held to agree.
template <class... Args>
constexpr form form_taking(const form_list& forms) {
  const form longest = forms.first_that(takes<Args...>);
  const form next = forms.within(longest.size() - 1);
  return size_on_ranges(next) == size_on_ranges(longest) && ranges::takes<Args...>(next) ? next
                                                                                         : longest;
}

/// The form of `Algorithm` that a call on these ranges means.
template <class Algorithm, class... Args>
struct range_form {
  static constexpr form roles = ranges::form_taking<Args...>(Algorithm::forms);
  static constexpr bool exists = ranges::takes<Args...>(roles);
  static constexpr std::size_t size = size_on_ranges(roles);

  static constexpr role at(std::size_t k) { return role_on_ranges(roles, k); }
};

/// A container that stands for a value, such as an initial string, is no range.
template <class Form, class... Args>
constexpr bool has_temporary() {
  std::size_t k = 0;
  return ((Form::at(k++) != role::value && ranges::is_temporary_container<Args>()) || ...);
}

/// The argument that a call's result points into, or the `second` of a pair of results does.
template <class Form>
constexpr std::size_t pointed_into(bool is_pair, bool second) {
  std::size_t found = Form::size;
  for (std::size_t k = 0; k < Form::size; ++k) {
    if (!detail::is_output(Form::at(k))) continue;
    if (!second || found != Form::size) return k;
    found = k;
  }
  if (found != Form::size) return found;
  const bool has_other = Form::size > 1 && Form::at(1) != role::middle;
  return (is_pair ? second && has_other : Form::at(1) == role::rewritten) ? 1 : 0;
}

/// What a call returns in place of an iterator into a temporary container. It may be dropped, as
/// the result of `for_each` usually is. A use is a compile error.
template <class Iterator>
struct dangling {
  static auto refuse() {
    static_assert(never<Iterator>,
                  "impel: this iterator would outlive its temporary container; give the container "
                  "a name.");
    return Iterator();
  }

  operator Iterator() const { return refuse(); }  // NOLINT(google-explicit-constructor)
  decltype(auto) operator*() const { return *refuse(); }
  auto operator->() const { return refuse(); }
  auto operator[](index_t /*n*/) const { return *refuse(); }
};

/// `result`, or `dangling` if it is an iterator of argument `Index` and that is a temporary
/// container.
template <std::size_t Index, class... Args, class Result>
auto unless_dangling(Result result) {
  using given = tuple_element_t<Index, tuple<type_box<Args>...>>;
  if constexpr (ranges::is_temporary_container<typename given::type>()) {
    if constexpr (std::is_same_v<Result, iterator_of<typename given::type>>) {
      return dangling<Result>{};
    } else {
      return result;
    }
  } else {
    return result;
  }
}

template <class Form, class... Args, class Result>
auto guarded(Result result) {
  return ranges::unless_dangling<pointed_into<Form>(false, false), Args...>(std::move(result));
}

template <class Form, class... Args, class First, class Second>
auto guarded(pair<First, Second> ends) {
  return impel::make_pair(
      ranges::unless_dangling<pointed_into<Form>(true, false), Args...>(std::move(ends.first)),
      ranges::unless_dangling<pointed_into<Form>(true, true), Args...>(std::move(ends.second)));
}

/// Runs the checks that come before a call. A policy overloads this if their failure must reach
/// further than its caller.
template <class Policy, class Check>
void check_before_call(const Policy& policy, const char* /*call*/, const Check& check) {
  check(policy);
}

IMPEL_KERNELS_BEGIN

/// An algorithm whose calls on some views are other calls specialises this. Its `takes<Args...>`
/// says which, and its `run<Mode>(policy, args...)` makes them.
template <class Algorithm>
struct fusion {
  template <class... Args>
  static constexpr bool takes = false;
};

template <class Algorithm, class Mode, class Policy, class... Args>
using fused_call = decltype(fusion<Algorithm>::template run<Mode>(std::declval<const Policy&>(),
                                                                  std::declval<Args>()...));

/// Takes the `Left` arguments that are still ranges from the front, and puts their iterators at the
/// back. When `Counts`, outputs are discarded. Unless the call `Waits`, an open end stays open.
template <class Form, bool Waits, bool Counts, std::size_t Left, std::size_t Index = 0, class Call,
          class Policy, class Next, class... Rest>
auto unfold(const Call& call, const Policy& policy, Next&& next, Rest&&... rest) {
  constexpr role use = Form::at(Index);
  if constexpr (Left == 0) {
    return call(policy, static_cast<Next&&>(next), static_cast<Rest&&>(rest)...);
  } else if constexpr (Form::at(Index + 1) == role::middle) {
    return [&](auto middle, auto&&... others) {
      return ranges::unfold<Form, Waits, Counts, Left - 2, Index + 2>(
          call, policy, static_cast<decltype(others)>(others)..., ranges::begin_of(next),
          iterator_of<Next>(middle), ranges::end_of(next));
    }(static_cast<Rest&&>(rest)...);
  } else if constexpr (starts_range(use) && is_open_ended<Next> && !Waits) {
    return ranges::unfold<Form, Waits, Counts, Left - 1, Index + 1>(
        call, policy, static_cast<Rest&&>(rest)..., next.begin(), next.extent());
  } else if constexpr (starts_range(use)) {
    return ranges::unfold<Form, Waits, Counts, Left - 1, Index + 1>(
        call, policy, static_cast<Rest&&>(rest)..., ranges::begin_of(next), ranges::end_of(next));
  } else if constexpr (Counts && is_output(use)) {
    return ranges::unfold<Form, Waits, Counts, Left - 1, Index + 1>(
        call, policy, static_cast<Rest&&>(rest)..., discard_iterator<>());
  } else if constexpr (use != role::value && is_range<Next>) {
    return ranges::unfold<Form, Waits, Counts, Left - 1, Index + 1>(
        call, policy, static_cast<Rest&&>(rest)..., ranges::begin_of(next));
  } else {
    return ranges::unfold<Form, Waits, Counts, Left - 1, Index + 1>(
        call, policy, static_cast<Rest&&>(rest)..., static_cast<Next&&>(next));
  }
}

inline index_t written_to(discard_iterator<> end, int /*output*/) {
  return end - discard_iterator<>();
}

inline index_t written_to(const pair<discard_iterator<>, discard_iterator<>>& ends, int output) {
  return written_to(output == 0 ? ends.first : ends.second, 0);
}

/// Reading a range of rvalues uses it up.
template <class Argument>
constexpr bool can_be_read_twice() {
  if constexpr (is_range<Argument>) {
    return !is_moved_from<reference_t<iterator_of<Argument>>>;
  } else if constexpr (is_iterator<plain_t<Argument>>) {
    return !is_moved_from<reference_t<plain_t<Argument>>> && !is_single_pass<plain_t<Argument>>;
  } else {
    return std::is_copy_constructible_v<std::decay_t<Argument>>;
  }
}

template <class Range, class Middle, class... Rest>
void require_middle_inside(const char* name, Range& range, const Middle& middle,
                           const Rest&... /*rest*/) {
  if constexpr (is_random_access<Middle>) {
    const long long place = iterator_of<Range>(middle) - ranges::begin_of(range);
    const long long n = ranges::size_of(range);
    if (0 <= place && place <= n) return;
    report_misuse(name,
                  "the iterator is at position %lld of a range of %lld elements; pass one that "
                  "lies within the range.",
                  place, n);
  }
}

/// An output that might be too short is held to the length that a run with no outputs gives.
/// A call that must not wait cannot make that run.
template <class Form, bool Waits, class Count, class Policy, std::size_t... Index, class... Args>
void check_call(const char* name, [[maybe_unused]] const Count& count,
                [[maybe_unused]] const Policy& policy, std::index_sequence<Index...> /*all*/,
                Args&... args) {
  if constexpr (Form::at(1) == role::middle) ranges::require_middle_inside(name, args...);
  constexpr bool open = ((detail::starts_range(Form::at(Index)) && is_open_ended<Args>) || ...);
  constexpr bool at_most = open && !Waits;
  argument arguments[] = {{Form::at(Index), ranges::measure<Form::at(Index), at_most>(args)}...};
  if (!ranges::check_lengths(name, arguments, static_cast<int>(Form::size), open)) return;
  if constexpr ((detail::depends_on_data(Form::at(Index)) || ...) && Waits &&
                (ranges::can_be_read_twice<Args>() && ...)) {
    const auto ends = ranges::unfold<Form, true, true, sizeof...(Args)>(count, policy, args...);
    if (is_size_query<Policy>) return;  // It has counted nothing.
    int output = 0;
    for (argument& given : arguments) {
      if (!depends_on_data(given.use)) continue;
      given.needed = ranges::written_to(ends, output++);
      given.require_room(name, "writes");
    }
  } else {
    for (const argument& given : arguments) given.require_room(name, "may write");
  }
}

#if IMPEL_CHECKS_CALLS
template <role Use, class Argument>
checks::given_range announce([[maybe_unused]] Argument& given) {
  if constexpr (is_indexed(Use) && is_range<Argument> && !is_endless<Argument>) {
    return {ranges::begin_of(given), ranges::most_in(given)};
  } else {
    return {};
  }
}
#endif

/// A checked call also tests a map's positions, for which it needs the length that they lead into.
template <class Form, bool Waits, std::size_t... Index, class Call, class Policy, class... Args>
auto call_on_iterators(std::index_sequence<Index...> /*all*/, const Call& call,
                       const Policy& policy, Args&&... args) {
#if IMPEL_CHECKS_CALLS
  const checks::given_range known[] = {ranges::announce<Form::at(Index)>(args)...};
#endif
  return ranges::unfold<Form, Waits, false, sizeof...(Args)>(call, policy,
                                                             static_cast<Args&&>(args)...);
}

template <class Form, class Algorithm, bool Waits, class Call, class Policy, class... Args>
auto checked_call(const Call& call, const Policy& policy, Args&&... args) {
  if constexpr (ranges::has_lengths(Form::roles)) {
    check_before_call(policy, Algorithm::name, [&](const auto& checking_policy) {
      ranges::check_call<Form, Waits>(Algorithm::name, call, checking_policy,
                                      std::index_sequence_for<Args...>{}, args...);
    });
  }
  const auto run = [&] {
    return ranges::call_on_iterators<Form, Waits>(std::index_sequence_for<Args...>{}, call, policy,
                                                  static_cast<Args&&>(args)...);
  };
  if constexpr (ranges::has_temporary<Form, Args...>() && !std::is_void_v<decltype(run())>) {
    return ranges::guarded<Form, Args...>(run());
  } else {
    return run();
  }
}

/// Stands for a blocking call, and tells whether `Algorithm` has a form for its arguments.
template <class Algorithm>
struct form_probe {
  template <class Policy, class... Args>
  auto operator()(const Policy& /*policy*/, Args&&... /*args*/) const {
    using runner = runner_t<call_traits_of<Algorithm, std::decay_t<Args>...>, Policy>;
    return std::bool_constant<
        is_valid<own_call, Algorithm, runner, passed_t<std::decay_t<Args>>...>>{};
  }
};

/// Dispatch asks the same, but further from the user's line.
template <class Algorithm, class Form, bool Waits, class Policy, class... Args>
constexpr bool takes_values() {
  if constexpr (Waits && is_own_policy<Policy> && !is_dispatcher<Policy>) {
    return decltype(ranges::unfold<Form, true, false, sizeof...(Args)>(
        form_probe<Algorithm>{}, std::declval<const Policy&>(), std::declval<Args>()...))::value;
  } else {
    return true;
  }
}

/// Calls `call(policy, iterators...)`. The `Mode` says whether that `waits`, and can `call` another
/// algorithm in the same way.
template <class Algorithm, class Mode, class Call, class Policy, class... Args>
auto call_on_ranges([[maybe_unused]] const Call& call, [[maybe_unused]] const Policy& policy,
                    [[maybe_unused]] Args&&... args) {
  constexpr mistake early =
      ranges::mistake_under<Policy, Mode::waits, Algorithm::crosses_systems, Args...>();
  if constexpr (early != mistake::none) {
    return ranges::refuse<early, Mode>();
  } else if constexpr (fusion<Algorithm>::template takes<Args...>) {
    if constexpr (is_valid<fused_call, Algorithm, Mode, Policy, Args...>) {
      return fusion<Algorithm>::template run<Mode>(policy, static_cast<Args&&>(args)...);
    } else {
      return ranges::refuse<mistake::no_form, Mode>();
    }
  } else {
    using chosen = range_form<Algorithm, Args...>;
    constexpr mistake found = call_check<Algorithm, chosen, std::index_sequence_for<Args...>,
                                         Args...>::template under<Policy>();
    if constexpr (found != mistake::none) {
      return ranges::refuse<found, Mode>();
    } else if constexpr (!ranges::takes_values<Algorithm, chosen, Mode::waits, Policy, Args...>()) {
      return ranges::refuse<mistake::no_form, Mode>();
    } else if constexpr (!Mode::waits && ranges::has_temporary<chosen, Args...>()) {
      return ranges::refuse<mistake::call_outlives_temporary, Mode>();
    } else {
      return ranges::checked_call<chosen, Algorithm, Mode::waits>(call, policy,
                                                                  static_cast<Args&&>(args)...);
    }
  }
}

/// The mode of a blocking call.
struct waiting {
  static constexpr bool waits = true;

  template <class Algorithm, class Policy, class... Args>
  static auto call(const Policy& policy, Args&&... args) {
    const auto on_iterators = [](const auto& where, auto... parts) {
      return detail::dispatch<Algorithm>(detail::derived_cast(where), parts...);
    };
    return ranges::call_on_ranges<Algorithm, waiting>(on_iterators, policy,
                                                      static_cast<Args&&>(args)...);
  }

  template <class Result>
  static void without_result(const Result& /*result*/) {}
};

IMPEL_KERNELS_END
}  // namespace detail::ranges
IMPEL_NAMESPACE_END
