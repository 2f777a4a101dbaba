// Lazy ranges: iota, zip and transform. Each is a subrange of the matching fancy iterator.
#pragma once

#include "../core/misuse.h"
#include "../iterator/counting_iterator.h"
#include "../iterator/transform_iterator.h"
#include "../iterator/zip_iterator.h"
#include "subrange.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::ranges {

template <class Function, class... Args>
using call_with_each = call_of<Function, const Args&...>;

/// Gives a function the members of a tuple as its arguments, or else the tuple. The choice reaches
/// no type's name, since the host's stand-in for a __device__ lambda takes anything.
template <class Function>
struct spreading {
  mutable Function function;

  IMPEL_ANY_SIDE
  template <bool = false, class... T>
  IMPEL_HOST_DEVICE IMPEL_INLINE auto operator()(const tuple<T...>& row) const {
    if constexpr (is_valid<call_with_each, unsided_t<Function>, T...>) {
      return each(row, std::index_sequence_for<T...>{});
    } else {
      return function(row);
    }
  }

  IMPEL_ANY_SIDE
  template <class Row, std::size_t... Index>
  IMPEL_HOST_DEVICE IMPEL_INLINE auto each(const Row& row,
                                           std::index_sequence<Index...> /*all*/) const {
    return function(impel::get<Index>(row)...);
  }
};

template <class Function, class Iterator, class Value = value_t<Iterator>>
struct transformed {
  using type = transform_iterator<Function, Iterator>;

  static type at(Iterator place, const Function& function) { return type(place, function); }
};

template <class Function, class Iterator, class... T>
struct transformed<Function, Iterator, tuple<T...>> {
  using result = typename std::conditional_t<is_valid<call_with_each, Function, T...>,
                                             function_result<Function, const T&...>,
                                             function_result<Function, const tuple<T...>&>>::type;
  using type = transform_iterator<spreading<Function>, Iterator, plain_t<result>>;

  static type at(Iterator place, const Function& function) { return type(place, {function}); }
};

struct one_call_operator {
  void operator()() const;
};

template <class T>
struct with_call_operator : T, one_call_operator {};

/// The name is ambiguous if `T` has a call operator too, even a template.
template <class T>
using lacks_call_operator = decltype(&with_call_operator<T>::operator());

/// Whether `transform(x)` is a view's, and not a program's own function of a tuple or a pointer.
template <class T>
constexpr bool may_be_function() {
  if constexpr (!std::is_class_v<T>) {
    return std::is_function_v<std::remove_pointer_t<T>>;
  } else if constexpr (std::is_final_v<T>) {
    return true;
  } else {
    return !is_valid<lacks_call_operator, T>;
  }
}

template <class Function>
struct transform_step {
  Function function;

  template <class Range>
  friend auto operator|(Range&& range, const transform_step& step) {
    ranges::require_lasting_range<Range>();
    using iterators = transformed<Function, iterator_of<Range>>;
    return subrange(iterators::at(ranges::begin_of(range), step.function),
                    iterators::at(ranges::end_of(range), step.function));
  }
};

}  // namespace detail::ranges

// The side goes on the user's function, so that one which cannot run there fails to compile.
template <class Function, class Base, class Result>
struct detail::view_maker<transform_iterator<detail::ranges::spreading<Function>, Base, Result>> {
  IMPEL_ANY_SIDE
  template <side Side, class Iterator>
  static IMPEL_HOST_DEVICE auto make(const Iterator& iterator) {
    using call = typed_call<Result, Result, const value_t<Base>&,
                            ranges::spreading<sided_function<Side, Function>>>;
    return detail::map_view(call{{{iterator.functor().function}}},
                            detail::to_view<Side>(iterator.base()));
  }
};

IMPEL_QUALIFIED_BEGIN

/// The integers from `first` up to, but without, `last`, in the type that the two have in common.
/// Throws std::invalid_argument if they fall, or if that type cannot hold a negative bound.
template <class First, class Last,
          std::enable_if_t<std::is_integral_v<First> && std::is_integral_v<Last>, int> = 0>
auto iota(First first, Last last) {
  using integer = std::common_type_t<First, Last>;
  if (std::is_unsigned_v<integer> &&
      (detail::larger<First>(first, 0) != first || detail::larger<Last>(last, 0) != last)) {
    detail::report_misuse(
        "iota", "one bound is negative and the other's type is unsigned; give both a signed type.");
  }
  const auto start = static_cast<integer>(first);
  const auto stop = static_cast<integer>(last);
  if (stop < start) {
    detail::report_misuse("iota",
                          "the range would end at %lld, before its start at %lld; it can "
                          "only count upwards.",
                          static_cast<long long>(last), static_cast<long long>(first));
  }
  return subrange(counting_iterator<integer>(start), counting_iterator<integer>(stop));
}

/// The `n` integers from 0.
template <class Integer, std::enable_if_t<std::is_integral_v<Integer>, int> = 0>
auto iota(Integer n) {
  return qualified::iota(Integer{0}, n);
}

/// Tuples of references to the ranges' elements. Throws std::invalid_argument unless their lengths
/// are equal.
template <class First, class... Rest, std::enable_if_t<detail::ranges::is_range<First>, int> = 0>
auto zip(First&& first, Rest&&... rest) {
  namespace ranges = detail::ranges;
  ranges::require_lasting_range<First>();
  (ranges::require_lasting_range<Rest>(), ...);
  const long long lengths[] = {ranges::size_of(first), ranges::size_of(rest)...};
  for (std::size_t k = 1; k <= sizeof...(Rest); ++k) {
    if (lengths[k] == lengths[0]) continue;
    detail::report_misuse("zip",
                          "range %zu has %lld elements, but range 1 has %lld; give them "
                          "the same length.",
                          k + 1, lengths[k], lengths[0]);
  }
  return subrange(impel::make_zip_iterator(ranges::begin_of(first), ranges::begin_of(rest)...),
                  impel::make_zip_iterator(ranges::end_of(first), ranges::end_of(rest)...));
}

IMPEL_QUALIFIED_END

/// `range | transform(function)` yields `function(x)` for each `x`, computed where it is read. Over
/// tuples, `function` may take their members as separate arguments.
template <class Function, std::enable_if_t<detail::ranges::may_be_function<Function>(), int> = 0>
detail::ranges::transform_step<Function> transform(Function function) {
  return {static_cast<Function&&>(function)};
}

IMPEL_NAMESPACE_END
