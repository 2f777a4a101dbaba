// The mistakes with ranges that types show, and the sentence for each. They are found near the
// user's own line, and the call goes no further, so the compiler has little to add.
#pragma once

#include <initializer_list>

#include "../container/view_reader.h"
#include "../core/operator_kind.h"
#include "../execution/systems.h"
#include "../iterator/iterator_traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::ranges {

enum class mistake {
  none,
  reported,
  // In making a view.
  not_a_range,
  view_of_temporary,
  ends_differ,
  no_end,
  wrong_parameters,
  hidden_result,
  no_result,
  no_count,
  two_open_lengths,
  no_such_member,
  no_positions,
  filter_in_zip,
  // In a call.
  no_form,
  filter_refused,
  future_in_blocking_call,
  host_lambda,
  call_outlives_temporary,
  wrong_comparison,
  wrong_operator,
  read_only,
  output_shape,
  init_shape,
  operator_count,
  rank_needs_wait,
  host_copy_needs_wait,
  columns_apart,
  backend_unknown,
  two_systems,
  range_of_futures,
};

constexpr mistake unless(bool holds, mistake otherwise) {
  return holds ? mistake::none : otherwise;
}

constexpr mistake first_of(std::initializer_list<mistake> found) {
  for (const mistake each : found) {
    if (each != mistake::none) return each;
  }
  return mistake::none;
}

/// What a mistake gives. It passes for a number, a view or a future, and so draws no more errors.
struct refused {
  template <class T, std::enable_if_t<std::is_scalar_v<T>, int> = 0>
  operator T() const {  // NOLINT(google-explicit-constructor)
    return {};
  }

  refused get() const { return *this; }
  static void wait() {}
  static int* begin() { return nullptr; }
  static int* end() { return nullptr; }
  static std::size_t size() { return 0; }
};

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

/// Whether only a GPU would read through `Iterator`, and cannot.
template <class Iterator>
inline constexpr bool needs_marked_lambda =
    has_host_lambda<Iterator>&& is_gpu<iterator_system_t<Iterator>>;

template <class T>
inline constexpr bool is_refused = std::is_base_of_v<refused, plain_t<T>>;

/// `Dependent` is any parameter of the caller, which delays the report until that is instantiated.
/// The result is deduced, or nvcc would report it later, without the user's line.
template <mistake Found, class Dependent>
auto refuse() {
  using is = mistake;
  static_assert(Found != is::not_a_range,
                "impel: a view is made from ranges; for two iterators, write "
                "impel::subrange(first, last), and for one value, impel::repeat(value).");
  static_assert(Found != is::view_of_temporary,
                "impel: a view would outlive this temporary container; give the container a name.");
  static_assert(Found != is::ends_differ,
                "impel: subrange takes two iterators of one type, or an iterator and a future of "
                "one; for a start and a length, write subrange(first, first + n).");
  static_assert(Found != is::no_end,
                "impel: this view has no end; give it a length with | take(n).");
  static_assert(Found != is::wrong_parameters,
                "impel: this function cannot take the range's elements; give it one parameter for "
                "an element, or one for each range of a zip.");
  static_assert(Found != is::hidden_result,
                "impel: the host cannot see what this __device__ lambda returns; give it a "
                "trailing return type, as in [] __device__ (int x) -> int { ... }, or, before "
                "CUDA 12.3, mark it __host__ __device__.");
  static_assert(Found != is::no_result,
                "impel: this function returns nothing, so the view has no elements; return a "
                "value, or call for_each.");
  static_assert(Found != is::no_count,
                "impel: take needs the number of elements, as an integer or a future of one; for "
                "an end, write impel::subrange(first, last).");
  static_assert(Found != is::two_open_lengths,
                "impel: a count that is a future needs a range whose length the host knows; take "
                "it from the whole vector.");
  static_assert(Found != is::no_such_member,
                "impel: this range's elements have no member of that number; elements<k> takes a "
                "zip or a range of tuples, and counts from 0.");
  static_assert(Found != is::no_positions,
                "impel: positions must be integers; give permute the elements first, and then "
                "their positions.");
  static_assert(Found != is::filter_in_zip,
                "impel: a zip cannot hold a filter; zip the ranges first, and filter the rows.");
  static_assert(Found != is::no_form,
                "impel: no form of this algorithm takes these arguments; check their number and "
                "order, and give one range in place of each `first, last` and of each output.");
  static_assert(Found != is::filter_refused,
                "impel: this call cannot take a filter there, since it needs to know where each "
                "element is; make a vector from the view first.");
  static_assert(Found != is::future_in_blocking_call,
                "impel: a blocking call takes no future; pass its get(), or make the call of the "
                "same name in impel::async.");
  static_assert(Found != is::host_lambda,
                "impel: a GPU cannot run a plain lambda; mark it __host__ __device__, and compile "
                "with --extended-lambda.");
  static_assert(Found != is::call_outlives_temporary,
                "impel: an asynchronous call would outlive this temporary container; give the "
                "container a name.");
  static_assert(Found != is::wrong_comparison,
                "impel: this comparison cannot take two of the range's elements; give it two "
                "parameters, or two for each range of a zip, or sort by one key with sort_by.");
  static_assert(Found != is::wrong_operator,
                "impel: this operator cannot join two of the values; give it two parameters of "
                "their type or, for tuples, pass impel::memberwise(op...).");
  static_assert(Found != is::read_only,
                "impel: this call writes to a range that is constant, or that a view computes; "
                "give it a vector that is not const, which can be made from the view.");
  static_assert(Found != is::output_shape,
                "impel: an output's elements do not have the members of its input's; zip as many "
                "ranges for the one as for the other, or pick some with | elements<k>.");
  static_assert(Found != is::init_shape,
                "impel: the initial value does not have the members of the elements; give a tuple "
                "with one for each range of the zip, or add a | transform.");
  static_assert(Found != is::operator_count,
                "impel: memberwise folds tuples, and takes one operator for each member or one for "
                "all; zip a range for each operator.");
  static_assert(Found != is::rank_needs_wait,
                "impel: a take or an enumerate after a filter needs a wait; make the blocking "
                "call, or async::copy the filter and take subrange(first, end) of the result.");
  static_assert(Found != is::host_copy_needs_wait,
                "impel: a copy of a filter to the host needs a wait; make the blocking call, or "
                "copy it to the device's memory first.");
  static_assert(Found != is::columns_apart,
                "impel: after a take or an enumerate, a filter's keys and values no longer go "
                "together; give group_reduce one view of (key, value).");
  static_assert(Found != is::backend_unknown,
                "impel: an any_vector's iterators cannot choose a backend; make an any_vector "
                "from this view, with the vector's policy() as the first argument.");
  static_assert(Found != is::two_systems,
                "impel: this view mixes host and device ranges, so neither can compute it; copy "
                "the data to one side.");
  static_assert(
      Found != is::range_of_futures,
      "impel: this iterator yields futures, not their value; write impel::repeat(future), "
      "or pass the future itself.");
  return refused{};
}

}  // namespace detail::ranges

template <>
struct detail::view_reader<detail::ranges::refused> {
  struct value_type {};

  template <class... Args>
  static void assign(Args&&... /*args*/) {}
};

IMPEL_NAMESPACE_END
