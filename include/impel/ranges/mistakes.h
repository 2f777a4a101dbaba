// The mistakes in a call on ranges that its types show. Each is reported here, near the call, where
// the compiler has little to add; the call then goes no further.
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

#if IMPEL_NVCC
/// nvcc spells a closure type as "lambda [](int)->int".
template <class T>
constexpr bool is_spelled_as_lambda() {
  const char* text = __PRETTY_FUNCTION__;
  while (*text != '\0' && !spelling::skip(text, "= ")) ++text;
  return spelling::skip(text, "lambda [");
}

/// Whether a type is, or is built from, a lambda that nvcc cannot give to a kernel.
template <class T>
inline constexpr bool has_host_lambda = ranges::is_spelled_as_lambda<T>() && !is_device_lambda<T> &&
                                        !__nv_is_extended_host_device_lambda_closure_type(T);
template <template <class...> class Holder, class... Parts>
inline constexpr bool has_host_lambda<Holder<Parts...>> = (has_host_lambda<Parts> || ...);
#else
template <class T>
inline constexpr bool has_host_lambda = false;
#endif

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
struct suit_policy {
  static constexpr bool has_future = Waits && (is_future<plain_t<Args>> || ...);
  static_assert(!has_future,
                "impel: a blocking call takes no future; pass its get(), or make the call of the "
                "same name in impel::async.");

  using real = typename unordered<Policy>::type;
  static constexpr bool lacks_mark = !Crosses && is_own_policy<real> && runs_kernels<real> &&
                                     (has_host_lambda<plain_t<Args>> || ...);
  static_assert(!lacks_mark,
                "impel: a GPU cannot run a plain lambda; mark it __host__ __device__, and compile "
                "with --extended-lambda.");

  static constexpr bool value = !has_future && !lacks_mark;
};

/// Whether an algorithm can give `Function` each element of `Iterator`, or a copy of it.
template <class Function, class Iterator>
struct takes_each {
  static constexpr bool fits() {
    using element = raw_reference_t<reference_t<Iterator>>;
    if constexpr (detail::takes_in_some_form<Function>(argument_list<element&>{})) {
      return true;
    } else {
      return detail::takes_in_some_form<Function>(argument_list<value_t<Iterator>&>{});
    }
  }

  static constexpr bool value = fits();
  static_assert(value,
                "impel: this function cannot take the range's elements; give it one parameter for "
                "an element, or one for each range of a zip.");
};

template <class Function, class Iterator>
struct takes_two {
  static constexpr bool fits() {
    using element = raw_reference_t<reference_t<Iterator>>;
    using copy = value_t<Iterator>;
    if constexpr (detail::takes_in_some_form<Function>(argument_list<copy&, copy&>{})) {
      return true;
    } else {
      return detail::takes_in_some_form<Function>(argument_list<element&, element&>{});
    }
  }

  static constexpr bool value = fits();
  static_assert(value,
                "impel: this comparison cannot take two of the range's elements; give it two "
                "parameters, or two for each range of a zip, or sort by one key with sort_by.");
};

template <class From, class To>
struct have_same_shape : std::bool_constant<!differ_in_shape<From, To>> {
  static_assert(have_same_shape::value,
                "impel: an output's elements do not have the members of its input's; zip as many "
                "ranges for the one as for the other.");
};

template <class Operator>
inline constexpr bool is_for_members = false;
template <std::size_t Count, class... Operators>
inline constexpr bool is_for_members<composed<each_member<Count>, Operators...>> = true;

/// Whether `Operator` can fold `Element`s in `T`. One of the user's may take any element.
template <class Element, class T, class Operator>
struct folds {
  static constexpr bool is_plain = operator_kind_of<Operator, T> != operator_kind::other;
  static constexpr bool has_wrong_init =
      (is_plain || is_for_members<Operator>)&&differ_in_shape<Element, T>;
  static_assert(!has_wrong_init,
                "impel: the initial value does not have the members of the elements; give a tuple "
                "with one for each range of the zip, or add a | transform.");

  static constexpr bool has_wrong_count =
      !has_wrong_init && is_for_members<Operator> && !is_memberwise<Operator, T>;
  static_assert(!has_wrong_count,
                "impel: memberwise folds tuples, and takes one operator for each member or one for "
                "all; zip a range for each operator.");

  static constexpr bool value = !has_wrong_init && !has_wrong_count;
};

template <class Reference>
inline constexpr bool is_read_only = std::is_arithmetic_v<Reference> ||
                                     (std::is_const_v<std::remove_reference_t<Reference>> &&
                                      std::is_scalar_v<plain_t<Reference>>);
template <template <class...> class Tuple, class... References>
inline constexpr bool is_read_only<Tuple<References...>> = tuples::is_tuple<Tuple<References...>> &&
                                                           (is_read_only<References> || ...);

/// What the roles do not say of an algorithm. One that is not listed is checked by its own code.
enum class trait {
  tests_each,     ///< Its first value is a function of an element of its only input.
  compares,       ///< Its first value is a function of two elements of its first range.
  changes_input,  ///< It writes to its first range.
  moves_columns,  ///< Its outputs take the elements of its inputs, in the same order.
  folds_elements  ///< Its values are an initial value and an operator.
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
                            "partition remove_copy_if remove_if replace_if stable_partition "
                            "transform transform_reduce");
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
    default:
      return is_among_words(name, "reduce");
  }
}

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

/// Whether the arguments suit the `Form` that was chosen for them.
template <class Algorithm, class Form, class Policy, class Positions, class... Args>
struct suit_form;

template <class Algorithm, class Form, class Policy, std::size_t... Index, class... Args>
struct suit_form<Algorithm, Form, Policy, std::index_sequence<Index...>, Args...> {
  template <std::size_t At>
  using given = typename tuple_element_t<lesser(At, sizeof...(Args)),
                                         tuple<type_box<Args>..., type_box<no_view>>>::type;
  template <std::size_t At>
  using value_at = std::decay_t<given<Form::size + At>>;
  using first = typename iterator_in<given<0>>::type;

  static constexpr std::size_t values = sizeof...(Args) - lesser(Form::size, sizeof...(Args));

  static constexpr bool has(trait wanted) { return ranges::has_trait(Algorithm::name, wanted); }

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
      return have_same_shape<element_of<given<column_at<Form>(Which, false)>>,
                             element_of<given<out>>>::value;
    } else {
      return true;
    }
  }

  static constexpr bool values_fit() {
    if constexpr (values > 0 && has(trait::tests_each) && !Form::roles.has(role::beside)) {
      return takes_each<value_at<0>, first>::value;
    } else if constexpr (values > 0 && has(trait::compares) && !Form::roles.has(role::beside)) {
      return takes_two<value_at<0>, first>::value;
    } else if constexpr (values > 0 && has(trait::folds_elements) && !is_future<value_at<0>>) {
      using init = typename settled<value_at<0>>::type;
      return folds<value_t<first>, init,
                   std::conditional_t<values == 1, plus<init>, value_at<1>>>::value;
    } else if constexpr (has(trait::moves_columns) && (is_for_members<plain_t<Args>> || ...)) {
      using folded = element_of<given<1>>;
      return (
          folds<folded, folded,
                std::conditional_t<is_for_members<plain_t<Args>>, plain_t<Args>, no_view>>::value &&
          ...);
    } else {
      return true;
    }
  }

  static constexpr bool has_filter = (is_filtered<Args> || ...);
  static_assert(!has_filter,
                "impel: this call cannot take a filter there, since it needs to know where each "
                "element is; make a vector from the view first.");
  static_assert(has_filter || Form::exists,
                "impel: no form of this algorithm takes these ranges; give one range in place of "
                "each `first, last` of its form on iterators, and one for each output.");

  static constexpr bool lacks_end = ((starts_range(Form::at(Index)) && is_endless<Args>) || ...);
  static_assert(!lacks_end, "impel: this view has no end; give it a length with | take(n).");

  static constexpr bool fits() {
    if constexpr (has_filter || !Form::exists || lacks_end) {
      return false;
    } else if constexpr (!checks_values<typename unordered<Policy>::type>) {
      return true;
    } else if constexpr ((is_unwritable<Index>() || ...)) {
      static_assert(never<Policy>,
                    "impel: this call writes to a range that is constant, or that a view computes; "
                    "give it a vector that is not const, which can be made from the view.");
      return false;
    } else if constexpr (has(trait::moves_columns)) {
      return column_fits<0>() && column_fits<1>() && values_fit();
    } else {
      return values_fit();
    }
  }

  static constexpr bool value = fits();
};

}  // namespace detail::ranges
IMPEL_NAMESPACE_END
