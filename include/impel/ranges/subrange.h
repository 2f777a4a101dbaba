// What counts as a range, and the range that two iterators make.
#pragma once

#include <initializer_list>

#include "../iterator/advance.h"
#include "../iterator/box.h"

IMPEL_NAMESPACE_BEGIN

/// [first, last) as one value. It owns no elements, and is what every view returns.
template <class Iterator>
class subrange {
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

 private:
  detail::box<Iterator> first_;
  detail::box<Iterator> last_;
};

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

/// An iterator is never a range, whatever members it has, so no call on iterators is taken for one.
template <class T>
inline constexpr bool is_range = is_array<T> || is_valid<matching_ends, T>;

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

template <class Range>
using iterator_of = decltype(ranges::begin_of(std::declval<Range&>()));

template <class Range>
index_t size_of(Range& range) {
  static_assert(!is_single_pass<iterator_of<Range>>,
                "impel: a single-pass range has no length to check; read it into a vector first, "
                "or pass iterators.");
  return static_cast<index_t>(impel::distance(ranges::begin_of(range), ranges::end_of(range)));
}

template <class Range>
using ignores_const =
    std::enable_if_t<std::is_same_v<begin_member<Range>, begin_member<const Range>>>;

/// Whether a range's iterators outlive it. A span or a string view frees nothing, and gives the
/// same iterators when it is const.
template <class Range>
inline constexpr bool is_borrowed =
    is_valid<ignores_const, Range>&& std::is_trivially_destructible_v<Range>;
template <class Iterator>
inline constexpr bool is_borrowed<subrange<Iterator>> = true;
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

template <class Range>
constexpr void require_lasting_range() {
  static_assert(is_range<Range>,
                "impel: a view is made from ranges; for two iterators, write "
                "impel::subrange(first, last).");
  static_assert(!ranges::is_temporary_container<Range>(),
                "impel: a view would outlive this temporary container; give the container a name.");
}

}  // namespace detail::ranges
IMPEL_NAMESPACE_END
