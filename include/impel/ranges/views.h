// The views that are a subrange of a fancy iterator: all but filter.
#pragma once

#include "../core/misuse.h"
#include "../dispatch/arguments.h"
#include "../dispatch/ranges.h"
#include "../iterator/constant_iterator.h"
#include "../iterator/permutation_iterator.h"
#include "../iterator/zip_iterator.h"
#include "steps.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::ranges {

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

template <class Function, class Members>
struct plain_result;
template <class Function, class... Members>
struct plain_result<Function, argument_list<Members...>>
    : type_box<plain_t<result_t<Function, Members...>>> {};

/// What a view of `Iterator` through `Function` yields. A tuple is a temporary, so nothing that
/// is drawn from one stays a reference.
template <class Function, class Iterator, class Row = const value_t<Iterator>&>
using viewed_result = typename std::conditional_t<
    has_tuple<Row>,
    plain_result<Function, std::conditional_t<spreads<Function, Row>,
                                              typename members_of<Row>::type, argument_list<Row>>>,
    transform_result<Function, Iterator>>::type;

template <class Function>
struct transform_step : step<transform_step<Function>> {
  Function function;

  /// The function as a view of `Iterator` holds it.
  template <class Iterator>
  auto function_on() const {
    if constexpr (!ranges::can_call<Function, Iterator>()) {
      return ranges::refuse<mistake::wrong_parameters, Function>();
    } else if constexpr (hides_result_type<Function>) {
      return ranges::refuse<mistake::hidden_result, Function>();
    } else if constexpr (std::is_void_v<viewed_result<Function, Iterator>>) {
      return ranges::refuse<mistake::no_result, Function>();
    } else {
      return detail::compose(members_first<viewed_result<Function, Iterator>>{}, function);
    }
  }

  template <class Range>
  auto on([[maybe_unused]] Range& range) const {
    if constexpr (is_refused<decltype(function_on<iterator_of<Range>>())>) {
      return refused{};
    } else {
      return ranges::through(range, function_on<iterator_of<Range>>());
    }
  }
};

/// The iterator that repeats a `T`. A future's is in async/.
template <class T>
struct repeater : type_box<constant_iterator<typename settled<T>::type>> {};

/// Takes a count that the host knows. Those that are futures are in async/.
template <class Count>
struct take_step : step<take_step<Count>> {
  index_t most = 0;

  explicit take_step([[maybe_unused]] const Count& n) {
    if constexpr (std::is_integral_v<Count>) {
      if (detail::larger<Count>(n, 0) != n) {
        report_misuse("take", "the count is %lld; it must not be negative.",
                      static_cast<long long>(n));
      }
      most = detail::as_many_as(n);
    } else {
      ranges::refuse<mistake::no_count, Count>();
    }
  }

  template <class Range>
  auto on(Range& range) const {
    const auto first = ranges::begin_of(range);
    if constexpr (is_endless<Range>) {
      return subrange(first, detail::advanced(first, most));
    } else if constexpr (is_open_ended<Range>) {
      auto extent = range.extent();
      extent.most = detail::lesser(extent.most, most);
      return subrange(first, extent);
    } else if constexpr (is_random_access<iterator_of<Range>>) {
      return subrange(first, detail::advanced(first, detail::lesser(most, ranges::size_of(range))));
    } else {
      detail::require_multi_pass<iterator_of<Range>>();
      const auto end = ranges::end_of(range);
      auto last = first;
      for (index_t taken = 0; taken < most && last != end; ++taken) ++last;
      return subrange(first, last);
    }
  }
};

template <class Iterator>
using zipped_iterators = decltype(std::declval<const Iterator&>().get_iterator_tuple());

/// The first of a zip's ranges whose length is open, which sets that of the zip.
template <class First, class... Rest>
auto open_extent(First& first, [[maybe_unused]] Rest&... rest) {
  if constexpr (is_open_ended<First>) {
    return first.extent();
  } else {
    return ranges::open_extent(rest...);
  }
}

/// The length that all of `lengths` have or, given `most`, which they all reach.
inline index_t zipped_length(std::initializer_list<index_t> lengths, index_t most) {
  index_t needed = most;
  int position = 0;
  int setter = 0;
  for (const index_t each : lengths) {
    ++position;
    if (each == unknown_length) continue;
    if (needed == unknown_length) {
      needed = each;
      setter = position;
    } else if (most != unknown_length && each < most) {
      report_misuse("zip",
                    "range %d has %lld elements, but the one that ends at a future may have %lld; "
                    "make it that long, or shorten the other with take.",
                    position, static_cast<long long>(each), static_cast<long long>(most));
    } else if (most == unknown_length && each != needed) {
      report_misuse("zip",
                    "range %d has %lld elements, but range %d has %lld; give them the same length.",
                    position, static_cast<long long>(each), setter, static_cast<long long>(needed));
    }
  }
  return needed;
}

template <class... Ranges>
auto zip_ranges(Ranges&... each) {
  const zip_iterator<tuple<iterator_of<Ranges>...>> first(
      tuple<iterator_of<Ranges>...>(ranges::begin_of(each)...));
  if constexpr ((is_endless<Ranges> && ...)) {
    return subrange(first, endless{});
  } else if constexpr ((is_open_ended<Ranges> || ...)) {
    const auto extent = ranges::open_extent(each...);
    ranges::zipped_length({ranges::most_in(each)...}, extent.most);
    return subrange(first, extent);
  } else {
    const index_t n = ranges::zipped_length({ranges::size_of(each)...}, unknown_length);
    return subrange(first, detail::advanced(first, n));
  }
}

/// One member of a row, or a tuple of several.
template <std::size_t... Index>
struct members_at {
  IMPEL_ANY_SIDE
  template <class Row>
  IMPEL_HOST_DEVICE IMPEL_INLINE auto operator()(const Row& row) const {
    if constexpr (sizeof...(Index) == 1) {
      return impel::get<Index...>(row);
    } else {
      return tuple<plain_t<tuple_element_t<Index, Row>>...>(impel::get<Index>(row)...);
    }
  }
};

template <std::size_t... Index>
struct elements_step : step<elements_step<Index...>> {
  template <class Row>
  static constexpr bool fits = ((static_cast<int>(Index) < tuples::arity<Row>)&&...);

  /// A zip gives back the ranges that went into it, which can then be written.
  template <class Range>
  static auto on([[maybe_unused]] Range& range) {
    if constexpr (!fits<value_t<iterator_of<Range>>>) {
      return ranges::refuse<mistake::no_such_member, Range>();
    } else if constexpr (is_valid<zipped_iterators, iterator_of<Range>>) {
      return ranges::adapted(range, [](const auto& place) {
        if constexpr (sizeof...(Index) == 1) {
          return impel::get<Index...>(place.get_iterator_tuple());
        } else {
          return impel::make_zip_iterator(impel::get<Index>(place.get_iterator_tuple())...);
        }
      });
    } else {
      return transform_step<members_at<Index...>>{}.on(range);
    }
  }
};

struct enumerate_step : step<enumerate_step> {
  template <class Range>
  auto operator()(Range&& range) const {
    return static_cast<Range&&>(range) | *this;
  }

  constexpr enumerate_step operator()() const { return *this; }

  template <class Range>
  static auto on(Range& range) {
    const subrange positions(counting_iterator<index_t>(0), endless{});
    return ranges::zip_ranges(positions, range);
  }
};

}  // namespace detail::ranges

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
/// are equal. A range with no end goes with any. The first that ends at a future sets the length,
/// and the others must have room for the most that this can be.
template <class First, class... Rest, std::enable_if_t<detail::ranges::is_range<First>, int> = 0>
auto zip([[maybe_unused]] First&& first, [[maybe_unused]] Rest&&... rest) {
  namespace ranges = detail::ranges;
  constexpr ranges::mistake found = ranges::first_of(
      {ranges::mistake_in_viewing<First>(), ranges::mistake_in_viewing<Rest>()...,
       ranges::unless(!(ranges::is_filtered<First> || ... || ranges::is_filtered<Rest>),
                      ranges::mistake::filter_in_zip)});
  if constexpr (found != ranges::mistake::none) {
    return ranges::refuse<found, First>();
  } else {
    return ranges::zip_ranges(first, rest...);
  }
}

/// `range | enumerate` and `enumerate(range)` yield each element after its position, as a zip does.
inline constexpr detail::ranges::enumerate_step enumerate{};

/// `range | elements<k>` yields member `k` of each tuple, and `elements<j, k, ...>` a tuple of
/// those members.
template <std::size_t First, std::size_t... Rest>
inline constexpr detail::ranges::elements_step<First, Rest...> elements{};

/// `range[i]` for each `i` of `positions`, which must lie within `range`.
template <class Range, class Positions, std::enable_if_t<detail::ranges::is_range<Range>, int> = 0>
auto permute([[maybe_unused]] Range&& range, [[maybe_unused]] Positions&& positions) {
  namespace ranges = detail::ranges;
  constexpr ranges::mistake found = ranges::first_of(
      {ranges::mistake_in_viewing<Range>(), ranges::mistake_in_viewing<Positions>(),
       ranges::unless(!ranges::is_filtered<Range> && !ranges::is_filtered<Positions>,
                      ranges::mistake::filter_refused)});
  if constexpr (found != ranges::mistake::none) {
    return ranges::refuse<found, Range>();
  } else if constexpr (!std::is_integral_v<detail::value_t<ranges::iterator_of<Positions>>>) {
    return ranges::refuse<ranges::mistake::no_positions, Range>();
  } else {
    detail::require_random_access<ranges::iterator_of<Range>>();
    return ranges::adapted(positions, [&](const auto& place) {
      return impel::make_permutation_iterator(ranges::begin_of(range), place);
    });
  }
}

/// `range | take(n)` is the first `n` elements, or all if there are fewer. Throws
/// std::invalid_argument if `n` is negative.
template <class Count>
detail::ranges::take_step<Count> take(const Count& n) {
  return detail::ranges::take_step<Count>(n);
}

template <class Range, class Count, std::enable_if_t<detail::ranges::is_range<Range>, int> = 0>
auto take(Range&& range, const Count& n) {
  return static_cast<Range&&>(range) | qualified::take(n);
}

/// `value` with no end, to go beside other ranges. It may be a future.
template <class T>
auto repeat(const T& value) {
  using iterator = typename detail::ranges::repeater<std::decay_t<const T&>>::type;
  return subrange(iterator(value), detail::ranges::endless{});
}

/// `value`, `n` times.
template <class T, class Count>
auto repeat(const T& value, const Count& n) {
  return qualified::repeat(value) | qualified::take(n);
}

IMPEL_QUALIFIED_END

/// `range | transform(function)` yields `function(x)` for each `x`, computed where it is read. Over
/// tuples, `function` may take their members as separate arguments.
template <class Function, std::enable_if_t<detail::ranges::may_be_function<Function>(), int> = 0>
detail::ranges::transform_step<Function> transform(Function function) {
  return {{}, static_cast<Function&&>(function)};
}

IMPEL_NAMESPACE_END
