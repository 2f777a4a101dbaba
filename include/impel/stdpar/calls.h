// The standard's parallel algorithms whose arguments or effects differ from Impel's, or that Impel
// lacks. Each runs under `device`, on random-access iterators.
#pragma once

#include <functional>
#include <iterator>

#include "../algorithm.h"
#include "../algorithm/comparisons.h"
#include "../algorithm/inplace_merge.h"
#include "../algorithm/move.h"
#include "../algorithm/partial_sort.h"
#include "../algorithm/search.h"
#include "../algorithm/top_k.h"
#include "../iterator/constant_iterator.h"
#include "../iterator/counting_iterator.h"
#include "../iterator/reverse_iterator.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::stdpar {

template <class Iterator>
using device_view = view_t<side::device, Iterator>;

template <class Iterator>
device_view<Iterator> view_of(Iterator iterator) {
  return detail::view_for(device, iterator);
}

struct copy_element {
  template <class T>
  IMPEL_HOST_DEVICE plain_t<T> operator()(T&& element) const {
    return static_cast<T&&>(element);
  }
};

struct move_element {
  template <class T>
  IMPEL_HOST_DEVICE plain_t<T> operator()(T&& element) const {
    return static_cast<std::remove_reference_t<T>&&>(element);
  }
};

enum class life { default_construct, value_construct, copy, move, destroy };

/// Begins or ends the life of `out[i]`.
template <life Step, class T, class Out, class In>
struct change_life {
  Out out;
  In in;

  IMPEL_HOST_DEVICE void operator()(index_t i) const {
    T* const place = detail::address_of(out[i]);
    if constexpr (Step == life::default_construct) {
      ::new (static_cast<void*>(place)) T;
    } else if constexpr (Step == life::value_construct) {
      detail::construct(place);
    } else if constexpr (Step == life::copy) {
      detail::construct(place, in[i]);
    } else if constexpr (Step == life::move) {
      detail::construct(place, move_element()(in[i]));
    } else {
      place->~T();
    }
  }
};

/// Whether `parent(i) < heap[i]`.
template <class View, class Less>
struct exceeds_parent {
  View heap;
  mutable Less less;

  IMPEL_HOST_DEVICE bool operator()(index_t i) const {
    return i > 0 && detail::holds(less, heap[(i - 1) / 2], heap[i]);
  }
};

/// Whether `text[i]` equals any of the `n` choices.
template <class Text, class Choices, class Equal>
struct is_among {
  Text text;
  Choices choices;
  index_t n;
  mutable Equal equal;

  IMPEL_HOST_DEVICE bool operator()(index_t i) const {
    for (index_t k = 0; k < n; ++k) {
      if (detail::holds(equal, text[i], choices[k])) return true;
    }
    return false;
  }
};

IMPEL_KERNELS_BEGIN

/// The first of the positions below `n` that passes the test, or `n`.
template <class Test>
index_t first_position(index_t n, Test test) {
  const counting_iterator<index_t> zero(0);
  return impel::find_if(device, zero, zero + n, test) - zero;
}

template <life Step, class Output, class Size, class In = no_view>
Output change_lives(Output first, Size count, In in = {}) {
  const index_t n = detail::larger<index_t>(static_cast<index_t>(count), 0);
  const change_life<Step, value_t<Output>, device_view<Output>, In> change{view_of(first), in};
  impel::for_each_n(device, counting_iterator<index_t>(0), n, change);
  return first + n;
}

// Impel's copy would take both of these ranges for the host's, and leave the device out.

template <class Input, class Output>
Output copy(Input first, Input last, Output result) {
  return impel::transform(device, first, last, result, copy_element{});
}

template <class Input, class Output>
Output move(Input first, Input last, Output result) {
  return impel::transform(device, first, last, result, move_element{});
}

template <class Input, class Size, class Output>
Output copy_n(Input first, Size n, Output result) {
  return n > 0 ? stdpar::copy(first, first + static_cast<index_t>(n), result) : result;
}

template <class Input, class Output>
Output rotate_copy(Input first, Input middle, Input last, Output result) {
  return stdpar::copy(first, middle, stdpar::copy(middle, last, result));
}

template <class Input, class Size, class Output>
Output uninitialized_copy_n(Input first, Size n, Output result) {
  return stdpar::change_lives<life::copy>(result, n, view_of(first));
}

template <class Input, class Output>
Output uninitialized_copy(Input first, Input last, Output result) {
  return stdpar::uninitialized_copy_n(first, last - first, result);
}

template <class Input, class Size, class Output>
std::pair<Input, Output> uninitialized_move_n(Input first, Size n, Output result) {
  const Output end = stdpar::change_lives<life::move>(result, n, view_of(first));
  return {first + (end - result), end};
}

template <class Input, class Output>
Output uninitialized_move(Input first, Input last, Output result) {
  return stdpar::uninitialized_move_n(first, last - first, result).second;
}

#define IMPEL_LIFE_CALLS(name, step)                   \
  template <class Iterator, class Size>                \
  Iterator name##_n(Iterator first, Size n) {          \
    return stdpar::change_lives<life::step>(first, n); \
  }                                                    \
  template <class Iterator>                            \
  void name(Iterator first, Iterator last) {           \
    stdpar::name##_n(first, last - first);             \
  }
IMPEL_LIFE_CALLS(uninitialized_default_construct, default_construct)
IMPEL_LIFE_CALLS(uninitialized_value_construct, value_construct)
IMPEL_LIFE_CALLS(destroy, destroy)
#undef IMPEL_LIFE_CALLS

// The standard has the operators and the initial value in other orders.

template <class Input, class T, class Operator, class Function>
T transform_reduce(Input first, Input last, T init, Operator op, Function function) {
  return impel::transform_reduce(device, first, last, function, init, op);
}

template <class Input1, class Input2, class T>
T transform_reduce(Input1 first1, Input1 last1, Input2 first2, T init) {
  return impel::inner_product(device, first1, last1, first2, init, plus<>(), multiplies<>());
}

template <class Input1, class Input2, class T, class Operator, class Function>
T transform_reduce(Input1 first1, Input1 last1, Input2 first2, T init, Operator op,
                   Function function) {
  return impel::inner_product(device, first1, last1, first2, init, op, function);
}

template <class Input, class Output, class Operator = plus<>, class... Init>
Output inclusive_scan(Input first, Input last, Output result, Operator op = {}, Init... init) {
  return impel::inclusive_scan(device, first, last, result, init..., op);
}

template <class Input, class Output, class Operator, class Function, class... Init>
Output transform_inclusive_scan(Input first, Input last, Output result, Operator op,
                                Function function, Init... init) {
  return impel::transform_inclusive_scan(device, first, last, result, function, init..., op);
}

template <class Input, class Output, class T, class Operator, class Function>
Output transform_exclusive_scan(Input first, Input last, Output result, T init, Operator op,
                                Function function) {
  return impel::transform_exclusive_scan(device, first, last, result, function, init, op);
}

// These two may be given the end of the second range.

template <class Input1, class Input2, class... Equal>
auto mismatch(Input1 first1, Input1 last1, Input2 first2, Equal... same) {
  return impel::mismatch(device, first1, last1, first2, same...);
}

template <class Input1, class Input2, class... Equal>
auto mismatch(Input1 first1, Input1 last1, Input2 first2, Input2 last2, Equal... same) {
  const auto n = detail::lesser<index_t>(last1 - first1, last2 - first2);
  return impel::mismatch(device, first1, first1 + n, first2, same...);
}

template <class Input1, class Input2, class... Equal>
bool equal(Input1 first1, Input1 last1, Input2 first2, Equal... same) {
  return impel::equal(device, first1, last1, first2, same...);
}

template <class Input1, class Input2, class... Equal>
bool equal(Input1 first1, Input1 last1, Input2 first2, Input2 last2, Equal... same) {
  return last1 - first1 == last2 - first2 && impel::equal(device, first1, last1, first2, same...);
}

/// The standard's greatest is the last of its equals.
template <class Iterator, class... Less>
std::pair<Iterator, Iterator> minmax_element(Iterator first, Iterator last, Less... comp) {
  if (first == last) return {first, first};
  const auto greatest = impel::max_element(device, impel::make_reverse_iterator(last),
                                           impel::make_reverse_iterator(first), comp...);
  return {impel::min_element(device, first, last, comp...), greatest.base() - 1};
}

template <class Text, class Pattern, class Equal = equal_to<>>
Text find_end(Text first, Text last, Pattern pattern_first, Pattern pattern_last, Equal same = {}) {
  const auto end = impel::make_reverse_iterator(first);
  const auto found = impel::search(device, impel::make_reverse_iterator(last), end,
                                   impel::make_reverse_iterator(pattern_last),
                                   impel::make_reverse_iterator(pattern_first), same);
  return found == end ? last : found.base() - (pattern_last - pattern_first);
}

template <class Text, class Choices, class Equal = equal_to<>>
Text find_first_of(Text first, Text last, Choices choices, Choices choices_last, Equal same = {}) {
  const is_among<device_view<Text>, device_view<Choices>, Equal> test{
      view_of(first), view_of(choices), choices_last - choices, same};
  return first + stdpar::first_position(last - first, test);
}

template <class Text, class Size, class T, class Equal = equal_to<>>
Text search_n(Text first, Text last, Size count, T value, Equal same = {}) {
  if (count <= 0) return first;
  const constant_iterator<T> pattern(value);
  return impel::search(device, first, last, pattern, pattern + static_cast<index_t>(count), same);
}

template <class Iterator, class Less = less<>>
Iterator is_heap_until(Iterator first, Iterator last, Less comp = {}) {
  const exceeds_parent<device_view<Iterator>, Less> test{view_of(first), comp};
  return first + stdpar::first_position(last - first, test);
}

template <class Iterator, class... Less>
bool is_heap(Iterator first, Iterator last, Less... comp) {
  return stdpar::is_heap_until(first, last, comp...) == last;
}

template <class Input, class Output, class Less = less<>>
Output partial_sort_copy(Input first, Input last, Output result, Output result_last,
                         Less comp = {}) {
  return impel::top_k(device, first, last, result_last - result, result, comp);
}

IMPEL_KERNELS_END
}  // namespace detail::stdpar
IMPEL_NAMESPACE_END
