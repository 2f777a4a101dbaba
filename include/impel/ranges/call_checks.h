// Finds the mistakes in a call on ranges. It reports only what could not have compiled.
#pragma once

#include "../backend/common/memberwise.h"
#include "../dispatch/entry.h"
#include "../iterator/raw_cast.h"
#include "../memory/detail/real_policy.h"
#include "subrange.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::ranges {

template <class T, bool = is_range<T>, bool = is_iterator<plain_t<T>>>
struct iterator_in : type_box<no_view*> {};
template <class T, bool IsIterator>
struct iterator_in<T, true, IsIterator> : type_box<iterator_of<T>> {};
template <class T>
struct iterator_in<T, false, true> : type_box<plain_t<T>> {};

/// The value type of a range or an iterator, and no_view for any other argument.
template <class T>
using element_of = value_t<typename iterator_in<T>::type>;

/// Whether `Output` plainly cannot hold an `Element`. A proxy may take anything.
template <class Element, class Output,
          class Place = raw_reference_t<reference_t<typename iterator_in<Output>::type>>>
inline constexpr bool cannot_hold =
    (std::is_reference_v<Place> ||
     tuples::is_tuple<Place>)&&differ_in_shape<Element, element_of<Output>>;

/// The policy behind what `after` returns.
template <class Policy, class = void>
struct unordered : type_box<Policy> {};
template <class Policy>
struct unordered<Policy, std::enable_if_t<!is_policy<Policy>>>
    : type_box<decltype(Policy::policy)> {};

template <class Policy, class = void>
inline constexpr bool runs_kernels = is_gpu<Policy>;
template <class Policy>
inline constexpr bool runs_kernels<Policy, std::void_t<gpu_system_member<Policy>>> =
    Policy::gpu_system::exists;

/// A policy of the user's may have overloads that take anything, and so may a dispatcher.
template <class Policy>
inline constexpr bool checks_values = is_own_policy<Policy> &&
                                      (!is_dispatcher<Policy> ||
                                       is_valid<gpu_system_member, Policy>);

/// A call that `Crosses` between systems may read its view on the host.
template <class Policy, bool Waits, bool Crosses, class... Args>
constexpr mistake mistake_under() {
  using real = typename unordered<Policy>::type;
  constexpr bool launches = is_own_policy<real> && runs_kernels<real>;
  return first_of(
      {unless(!(is_refused<Args> || ...), mistake::reported),
       unless(!Waits || !(is_future<plain_t<Args>> || ...), mistake::future_in_blocking_call),
       unless(!launches || !((Crosses ? needs_marked_lambda<typename iterator_in<Args>::type>
                                      : has_host_lambda<plain_t<Args>>) ||
                             ...),
              mistake::host_lambda)});
}

/// Whether an algorithm can give `Function` an element of each of `Iterators`, or copies of them.
template <class Function, class... Iterators>
constexpr bool takes_each() {
  using elements = argument_list<raw_reference_t<reference_t<Iterators>>&...>;
  if constexpr (detail::takes_in_some_form<Function>(elements{})) {
    return true;
  } else {
    return detail::takes_in_some_form<Function>(argument_list<value_t<Iterators>&...>{});
  }
}

template <class Operator>
inline constexpr bool is_for_members = false;
template <std::size_t Count, class... Operators>
inline constexpr bool is_for_members<composed<each_member<Count>, Operators...>> = true;

/// Of a fold of `Element`s in `T`. On one thread, an operator of the user's need not take two `T`s.
template <class Element, class T, class Operator>
constexpr mistake mistake_in_fold() {
  if constexpr (is_for_members<Operator>) {
    return first_of({unless(!differ_in_shape<Element, T>, mistake::init_shape),
                     unless(is_memberwise<Operator, T>, mistake::operator_count)});
  } else if constexpr (ranges::takes_each<Operator, T*, Element*>()) {
    return mistake::none;
  } else if constexpr (operator_kind_of<Operator, T> != operator_kind::other) {
    return unless(!differ_in_shape<Element, T>, mistake::init_shape);
  } else {
    return unless(ranges::takes_each<Operator, T*, T*>(), mistake::wrong_operator);
  }
}

template <class Reference>
inline constexpr bool is_read_only = std::is_arithmetic_v<Reference> ||
                                     (std::is_const_v<std::remove_reference_t<Reference>> &&
                                      std::is_scalar_v<plain_t<Reference>>);
template <template <class...> class Tuple, class... References>
inline constexpr bool is_read_only<Tuple<References...>> = tuples::is_tuple<Tuple<References...>> &&
                                                           (is_read_only<References> || ...);

/// What the roles do not say of an algorithm. One that is not listed is checked by its own code.
enum class trait {
  tests_each,     ///< Its first value is a function of an element of its stencil or its only input.
  transforms,     ///< Its first value is a function of an element of each input.
  compares,       ///< Its first value is a function of two elements of its first range.
  changes_input,  ///< It writes to its first range.
  moves_columns,  ///< Its outputs take the elements of its inputs, in the same order.
  folds_from,     ///< Its values are an initial value and an operator.
  folds_last,     ///< It folds its last input in that one's type.
};

constexpr bool is_among_words(const char* name, const char* words) {
  while (*words != '\0') {
    if (spelling::skip(words, name) && (*words == ' ' || *words == '\0')) return true;
    while (*words != '\0' && *words++ != ' ') {
    }
  }
  return false;
}

// By name, so that a file need not declare every algorithm.
constexpr bool has_trait(const char* name, trait wanted) {
  switch (wanted) {
    case trait::tests_each:
      return is_among_words(name,
                            "all_of any_of copy_if count_if find_if find_if_not for_each none_of "
                            "partition remove_copy_if remove_if replace_if stable_partition");
    case trait::transforms:
      return is_among_words(name, "transform transform_reduce");
    case trait::compares:
      return is_among_words(name,
                            "is_sorted max_element min_element minmax_element sort sort_by_key "
                            "stable_sort stable_sort_by_key unique");
    case trait::changes_input:
      return is_among_words(
          name,
          "fill generate partition remove remove_if replace replace_if reverse "
          "sequence shuffle sort sort_by sort_by_key stable_partition stable_sort "
          "stable_sort_by_key tabulate unique unique_by_key");
    case trait::moves_columns:
      return is_among_words(name,
                            "copy copy_if distinct group_reduce reduce_by_key top_k top_k_by_key");
    case trait::folds_from:
      return is_among_words(name, "exclusive_scan reduce reduce_into");
    default:
      return is_among_words(name, "group_reduce inclusive_scan reduce_by_key");
  }
}

/// Whether an algorithm has the name of a public one, for its messages, and other arguments.
template <class Algorithm, class = void>
inline constexpr bool stands_in = false;
template <class Algorithm>
inline constexpr bool stands_in<Algorithm, typename Algorithm::stands_in> = true;

/// The position of the `which`th argument whose role is an output or, unless `output`, is a range
/// that is read. `Form::size` if there is none.
template <class Form>
constexpr std::size_t column_at(std::size_t which, bool output) {
  for (std::size_t k = 0; k < Form::size; ++k) {
    const role use = Form::at(k);
    const bool counts = output ? is_output(use) : starts_range(use) || use == role::beside;
    if (counts && which-- == 0) return k;
  }
  return Form::size;
}

/// Holds the arguments to the `Form` that was chosen for them.
template <class Algorithm, class Form, class Positions, class... Args>
class call_check;

template <class Algorithm, class Form, std::size_t... Index, class... Args>
class call_check<Algorithm, Form, std::index_sequence<Index...>, Args...> {
  // A class, since nvcc loses a pack that it reaches by an alias.
  template <std::size_t At>
  struct argument_at
      : tuple_element_t<lesser(At, sizeof...(Args)), tuple<type_box<Args>..., type_box<no_view>>> {
  };
  template <std::size_t At>
  using given = typename argument_at<At>::type;
  template <std::size_t At>
  using value_at = std::decay_t<given<Form::size + At>>;
  using first = typename iterator_in<given<0>>::type;

  static constexpr std::size_t values = sizeof...(Args) - lesser(Form::size, sizeof...(Args));

  static constexpr bool has(trait wanted) {
    return !stands_in<Algorithm> && ranges::has_trait(Algorithm::name, wanted);
  }

  static constexpr bool is_written(std::size_t k) {
    const role use = Form::at(k);
    return is_output(use) || use == role::rewritten || use == role::scattered ||
           (k == 0 && has(trait::changes_input));
  }

  template <std::size_t At>
  static constexpr bool is_unwritable() {
    if constexpr (is_written(At)) {
      return is_read_only<raw_reference_t<reference_t<typename iterator_in<given<At>>::type>>>;
    } else {
      return false;
    }
  }

  template <std::size_t Which>
  static constexpr bool column_fits() {
    constexpr std::size_t out = column_at<Form>(Which, true);
    if constexpr (out < Form::size) {
      return !cannot_hold<element_of<given<column_at<Form>(Which, false)>>, given<out>>;
    } else {
      return true;
    }
  }

  static constexpr bool is_named(const char* name) { return is_among_words(Algorithm::name, name); }

  static constexpr mistake in_columns() {
    if constexpr (has(trait::moves_columns) || (is_named("inclusive_scan") && values < 2)) {
      return unless(column_fits<0>() && column_fits<1>(), mistake::output_shape);
    } else {
      return mistake::none;
    }
  }

  static constexpr mistake in_values() {
    constexpr bool has_two_inputs = Form::roles.has(role::beside);
    using last = typename iterator_in<given<has_two_inputs ? 1 : 0>>::type;
    constexpr std::size_t fold_at = is_named("reduce_by_key") ? 1 : 0;
    if constexpr (values == 0 || (is_future<plain_t<Args>> || ...)) {
      return mistake::none;
    } else if constexpr (has(trait::transforms) && has_two_inputs) {
      return unless(ranges::takes_each<value_at<0>, first, last>(), mistake::wrong_parameters);
    } else if constexpr (has(trait::transforms) || has(trait::tests_each)) {
      return unless(ranges::takes_each<value_at<0>, last>(), mistake::wrong_parameters);
    } else if constexpr (has(trait::compares)) {
      return unless(ranges::takes_each<value_at<0>, first, first>(), mistake::wrong_comparison);
    } else if constexpr (has(trait::folds_from)) {
      using init = typename settled<value_at<0>>::type;
      using fold = std::conditional_t<values == 1, plus<init>, value_at<1>>;
      return ranges::mistake_in_fold<value_t<first>, init, fold>();
    } else if constexpr (has(trait::folds_last) && values == fold_at + 1) {
      return ranges::mistake_in_fold<value_t<last>, value_t<last>, value_at<fold_at>>();
    } else {
      return mistake::none;
    }
  }

 public:
  template <class Policy>
  static constexpr mistake under() {
    constexpr mistake found =
        first_of({unless(!is_filtered<Args>, mistake::filter_refused)...,
                  unless(Form::exists, mistake::no_form),
                  unless(!starts_range(Form::at(Index)) || !is_endless<Args>, mistake::no_end)...});
    if constexpr (found != mistake::none || !checks_values<typename unordered<Policy>::type>) {
      return found;
    } else {
      return first_of(
          {unless(!is_unwritable<Index>(), mistake::read_only)..., in_columns(), in_values()});
    }
  }
};

}  // namespace detail::ranges
IMPEL_NAMESPACE_END
