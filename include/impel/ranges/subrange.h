// What counts as a range, and the range that two iterators make.
#pragma once

#include <initializer_list>
#include <vector>

#include "../container/vector_base.h"
#include "../dispatch/roles.h"
#include "../iterator/advance.h"
#include "../iterator/box.h"
#include "../iterator/iterator_facade.h"
#include "../iterator/standard_views.h"
#include "mistakes.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::ranges {

/// The extent of a range that has no end, which is also its sentinel.
struct endless {
  template <class Iterator>
  friend constexpr bool operator==(const Iterator& /*place*/, endless /*end*/) {
    return false;
  }

  template <class Iterator>
  friend constexpr bool operator!=(const Iterator& /*place*/, endless /*end*/) {
    return true;
  }
};

/// The extent of a range whose ends do not go together.
struct mismatched {};

/// The base of a view, which then converts to a std::vector too.
template <class View>
struct view_base {
  template <class T, class Allocator, launches = launches{}>
  operator std::vector<T, Allocator>() const {  // NOLINT(google-explicit-constructor)
    vector_base<T, std::allocator<T>> read(static_cast<const View&>(*this));
    return std::vector<T, Allocator>(std::make_move_iterator(read.data()),
                                     std::make_move_iterator(read.data() + read.size()));
  }
};

}  // namespace detail::ranges

/// [first, last) as one value. It owns no elements. With <impel/async.h>, `last` may be a future or
/// an `at_most`, which is then the `Extent`.
template <class Iterator, class Extent = void>
class subrange : public detail::ranges::view_base<subrange<Iterator, Extent>> {
 public:
  using iterator = Iterator;
  using value_type = detail::value_t<Iterator>;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE subrange(Iterator first, Iterator last) : first_(first), last_(last) {}

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE Iterator begin() const { return first_.held; }
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE Iterator end() const { return last_.held; }
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE bool empty() const { return first_.held == last_.held; }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE std::size_t size() const {
    return static_cast<std::size_t>(impel::distance(first_.held, last_.held));
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE decltype(auto) operator[](std::size_t i) const {
    return detail::element_at(first_.held, static_cast<detail::index_t>(i));
  }

 private:
  detail::box<Iterator> first_;
  detail::box<Iterator> last_;
};

template <class Iterator>
class subrange<Iterator, detail::ranges::endless> {
 public:
  using iterator = Iterator;
  using value_type = detail::value_t<Iterator>;

  subrange(Iterator first, detail::ranges::endless /*end*/) : first_(first) {}

  Iterator begin() const { return first_.held; }
  static detail::ranges::endless end() { return {}; }
  static detail::ranges::endless extent() { return {}; }

 private:
  detail::box<Iterator> first_;
};

template <class First>
class subrange<First, detail::ranges::mismatched> : public detail::ranges::refused {
 public:
  template <class Last>
  subrange(const First& /*first*/, const Last& /*last*/) {
    detail::ranges::refuse<detail::ranges::mistake::ends_differ, First>();
  }
};

template <class First, class Last,
          std::enable_if_t<!std::is_same_v<First, Last> || !detail::is_iterator<First>, int> = 0>
subrange(First, Last) -> subrange<First, detail::ranges::mismatched>;
template <class Iterator>
subrange(Iterator, detail::ranges::endless) -> subrange<Iterator, detail::ranges::endless>;

template <class Iterator, class Extent>
struct detail::view_reader<subrange<Iterator, Extent>> {
  using value_type = value_t<Iterator>;

  template <class Vector, class Policy, launches = launches{}>
  static void assign(Vector& vector, const subrange<Iterator, Extent>& view, const Policy& /*own*/,
                     Vector& /*spare*/) {
    if constexpr (std::is_same_v<Extent, ranges::endless>) {
      ranges::refuse<ranges::mistake::no_end, Vector>();
    } else if constexpr (std::is_same_v<iterator_system_t<Iterator>, mixed_systems>) {
      ranges::refuse<ranges::mistake::two_systems, Vector>();
    } else if constexpr (ranges::needs_marked_lambda<Iterator>) {
      ranges::refuse<ranges::mistake::host_lambda, Vector>();
    } else {
      vector.assign(view.begin(), view.end());
    }
  }
};

template <class First>
struct detail::view_reader<subrange<First, detail::ranges::mismatched>>
    : view_reader<ranges::refused> {};

namespace detail {

template <class T>
inline constexpr bool is_future = false;

}  // namespace detail

namespace detail::ranges {

template <class T>
using begin_member = decltype(std::declval<T&>().begin());

template <class T>
using end_member = decltype(std::declval<T&>().end());

/// A view of C++20 may end in a sentinel, and then its size tells where that is.
template <class T>
using jump_to_end = std::enable_if_t<
    std::is_base_of_v<std::random_access_iterator_tag, concept_of<begin_member<T>>>,
    decltype(std::declval<T&>().size())>;

template <class T>
using matching_ends = std::enable_if_t<(std::is_same_v<begin_member<T>, end_member<T>> ||
                                        is_valid<jump_to_end, T>)&&!is_iterator<plain_t<T>>>;

template <class T>
inline constexpr bool is_array = std::extent_v<std::remove_reference_t<T>> != 0;

template <class T>
struct extent_in : type_box<void> {};
template <class Iterator, class Extent>
struct extent_in<subrange<Iterator, Extent>> : type_box<Extent> {};

template <class T>
using extent_of = typename extent_in<plain_t<T>>::type;

template <class T>
inline constexpr bool is_endless = std::is_same_v<extent_of<T>, endless>;

/// Whether a range's length may lie in device memory. Its `end()` then waits, and its `extent()`
/// has the `most` that the length can be.
template <class T>
inline constexpr bool is_open_ended =
    !std::is_void_v<extent_of<T>> && !is_endless<T> && !is_refused<T>;

/// Whether a view has a filter in it, so that only a pass over it tells where its elements are.
template <class T>
inline constexpr bool has_filter = false;
template <class T>
inline constexpr bool is_filtered = has_filter<plain_t<T>>;

/// An iterator is never a range, whatever members it has, so no call on iterators is taken for one.
template <class T>
inline constexpr bool is_range = is_array<T> || is_endless<T> || is_valid<matching_ends, T>;

/// An iterator, or a future of one.
template <class T, bool = is_future<plain_t<T>>>
inline constexpr bool is_position = is_iterator<plain_t<T>>;
template <class T>
inline constexpr bool is_position<T, true> = is_iterator<typename plain_t<T>::value_type>;

template <class Range>
auto begin_of(Range& range) {
  if constexpr (is_array<Range>) {
    return +range;
  } else {
    return range.begin();
  }
}

template <class Range>
auto end_of(Range& range) {
  if constexpr (is_array<Range>) {
    return range + std::extent_v<Range>;
  } else if constexpr (std::is_same_v<begin_member<Range>, end_member<Range>>) {
    return range.end();
  } else {
    return impel::next(range.begin(), range.size());
  }
}

template <class Range, bool = is_array<Range>>
struct iterator_of_range : std::decay<begin_member<Range>> {};
template <class Range>
struct iterator_of_range<Range, true> : std::decay<Range> {};

template <class Range>
using iterator_of = typename iterator_of_range<Range>::type;

template <class Range>
index_t size_of(Range& range) {
  static_assert(!is_single_pass<iterator_of<Range>>,
                "impel: a single-pass range has no length to check; read it into a vector first, "
                "or pass iterators.");
  if constexpr (is_endless<Range>) {
    return unknown_length;
  } else {
    return static_cast<index_t>(impel::distance(ranges::begin_of(range), ranges::end_of(range)));
  }
}

/// The most that a range's length can be. This never waits.
template <class Range>
index_t most_in(Range& range) {
  if constexpr (is_open_ended<Range>) {
    return range.extent().most;
  } else {
    return ranges::size_of(range);
  }
}

/// The range of the same extent whose iterators are `adapt(iterator)`.
template <class Range, class Adapt>
auto adapted(Range& range, const Adapt& adapt) {
  if constexpr (std::is_void_v<extent_of<Range>>) {
    return subrange(adapt(ranges::begin_of(range)), adapt(ranges::end_of(range)));
  } else {
    return subrange(adapt(range.begin()), range.extent());
  }
}

template <class Range>
auto as_subrange(Range& range) {
  return ranges::adapted(range, [](auto place) { return place; });
}

template <class Range>
using ignores_const =
    std::enable_if_t<std::is_same_v<begin_member<Range>, begin_member<const Range>>>;

/// Whether a range's iterators outlive it. A span or a string view frees nothing, and gives the
/// same iterators when it is const.
template <class Range>
inline constexpr bool is_borrowed = has_filter<Range> || (is_valid<ignores_const, Range> &&
                                                          std::is_trivially_destructible_v<Range>);
template <class Iterator, class Extent>
inline constexpr bool is_borrowed<subrange<Iterator, Extent>> = true;
template <class T>
inline constexpr bool is_borrowed<std::initializer_list<T>> = false;

/// Whether an argument that was deduced as `T&&` takes its elements with it when the call ends.
template <class T>
constexpr bool is_temporary_container() {
  if constexpr (is_range<T> && !std::is_lvalue_reference_v<T>) {
    return !is_borrowed<plain_t<T>>;
  } else {
    return false;
  }
}

/// What keeps a view from being made of an argument that was deduced as `Range&&`.
template <class Range>
constexpr mistake mistake_in_viewing() {
  return first_of({unless(!is_refused<Range>, mistake::reported),
                   unless(is_range<Range>, mistake::not_a_range),
                   unless(!ranges::is_temporary_container<Range>(), mistake::view_of_temporary)});
}

}  // namespace detail::ranges
IMPEL_NAMESPACE_END

#if IMPEL_STANDARD_VIEWS
template <class Iterator, class Extent>
inline constexpr bool std::ranges::enable_view<impel::subrange<Iterator, Extent>> = true;
template <class Iterator, class Extent>
inline constexpr bool std::ranges::enable_borrowed_range<impel::subrange<Iterator, Extent>> = true;
#endif
