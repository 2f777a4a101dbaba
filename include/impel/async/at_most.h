// A length that lies in device memory.
#pragma once

#include "future.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Source>
struct bounded_count {
  Source source;
  index_t most;
};

template <class T>
inline constexpr bool is_bounded_count = false;
template <class Source>
inline constexpr bool is_bounded_count<bounded_count<Source>> = true;

template <class T>
inline constexpr bool is_future = false;
template <class T>
inline constexpr bool is_future<async::future<T>> = true;

}  // namespace detail

namespace async {

/// A length that is read when the work runs, and brought within [0, most]. `count` is a future of
/// an integer, or points to one in the policy's memory. An asynchronous call takes the result in
/// place of a `last`, or of the `n` of an `_n` algorithm.
template <class Source>
detail::bounded_count<Source> at_most(Source count, std::int64_t most) {
  static_assert(detail::is_future<Source> || detail::is_iterator<Source>,
                "impel: at_most takes a future of an integer, or a pointer to one, and then the "
                "most that it can be.");
  return {std::move(count), detail::larger<std::int64_t>(most, 0)};
}

}  // namespace async
IMPEL_NAMESPACE_END
