// What stands after a `|`, and the functions that views hold.
#pragma once

#include "../backend/common/composed.h"
#include "../core/optional_storage.h"
#include "../iterator/transform_iterator.h"
#include "subrange.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::ranges {

template <class First, class Second>
struct two_steps;

template <class Step>
inline constexpr bool is_two_steps = false;
template <class First, class Second>
inline constexpr bool is_two_steps<two_steps<First, Second>> = true;

/// The base of each step, whose `on(range)` makes its view of a range with no filter. A filtered
/// view takes a step by its own `then(step)`.
template <class Step>
struct step {
  template <class Range>
  friend auto operator|([[maybe_unused]] Range&& range, [[maybe_unused]] const Step& next) {
    constexpr mistake found = ranges::mistake_in_viewing<Range>();
    if constexpr (std::is_base_of_v<step<plain_t<Range>>, plain_t<Range>>) {
      return two_steps<plain_t<Range>, Step>{{}, range, next};
    } else if constexpr (found != mistake::none) {
      return ranges::refuse<found, Step>();
    } else if constexpr (is_two_steps<Step>) {
      return range | next.first | next.second;
    } else if constexpr (is_filtered<Range>) {
      return range.then(next);
    } else {
      return next.on(range);
    }
  }
};

/// Steps that are joined before they have a range.
template <class First, class Second>
struct two_steps : step<two_steps<First, Second>> {
  First first;
  Second second;
};

template <class Function, class Row>
struct takes_members : std::false_type {};
template <class Function, class... Members>
struct takes_members<Function, argument_list<Members...>>
    : std::bool_constant<is_valid<call_of, Function, Members...>> {};

template <class Row, bool = has_tuple<Row>>
struct members_of : type_box<void> {};
template <class Row>
struct members_of<Row, true> : flattened<Row> {};

/// A view gives its function the members of a tuple if it takes them, and else the tuple. The
/// choice reaches no type's name, since the host's stand-in for a __device__ lambda takes anything.
template <class Function, class Row>
inline constexpr bool spreads = takes_members<Function, typename members_of<Row>::type>::value;

template <class Result>
struct members_first {
  template <class...>
  using result = Result;

  IMPEL_ANY_SIDE
  template <class Function, class Row>
  static IMPEL_HOST_DEVICE IMPEL_INLINE Result apply(tuple<Function>& parts, Row&& row) {
    const auto call = detail::part_at<0, std::is_reference_v<Result>>(parts);
    if constexpr (spreads<unsided_t<Function>, Row&>) {
      return static_cast<Result>(detail::call_on_members(call, row));
    } else {
      return static_cast<Result>(call(row));
    }
  }
};

/// Whether a view can give `Function` the elements of `Iterator`.
template <class Function, class Iterator>
constexpr bool can_call() {
  using element = transform_argument_t<Iterator>;
  if constexpr (spreads<Function, element>) {
    return true;
  } else {
    return detail::takes_in_some_form<Function>(argument_list<element>{});
  }
}

/// A function that can be made from nothing, as C++20 asks of the iterator that ends a range.
template <class Function>
struct defaultable {
  mutable optional_storage<Function> function;

  defaultable() = default;
  defaultable(const defaultable&) = default;
  ~defaultable() = default;
  defaultable& operator=(const defaultable&) = delete;  // A box then rebuilds it.

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE explicit defaultable(const Function& given)
      : function(std::in_place_t{}, given) {}

  IMPEL_ANY_SIDE
  template <class Element>
  IMPEL_HOST_DEVICE auto operator()(Element& element) const -> decltype((*function)(element)) {
    return (*function)(element);
  }
};

template <class Function>
using result_in = typename decltype(Function::rule)::template result<>;

template <class Function, class Iterator>
using iterator_through = transform_iterator<defaultable<Function>, Iterator, result_in<Function>>;

/// `function(x)` for each `x` of `range`, where `function` is composed.
template <class Range, class Function>
auto through(Range& range, const Function& function) {
  using iterator = iterator_through<Function, iterator_of<Range>>;
  return ranges::adapted(range, [&](const iterator_of<Range>& place) {
    return iterator(place, defaultable<Function>(function));
  });
}

}  // namespace detail::ranges

// The side goes on the user's functions, so that one which cannot run there fails to compile.
template <class Function, class Base, class Result>
struct detail::view_maker<transform_iterator<detail::ranges::defaultable<Function>, Base, Result>> {
  IMPEL_ANY_SIDE
  template <side Side, class Iterator>
  static IMPEL_HOST_DEVICE auto make(const Iterator& iterator) {
    const auto function = detail::on_side<Side>(*iterator.functor().function);
    using call = typed_call<Result, value_t<Iterator>, transform_argument_t<Base>,
                            plain_t<decltype(function)>>;
    return detail::map_view(call{function}, detail::to_view<Side>(iterator.base()));
  }
};

IMPEL_NAMESPACE_END
