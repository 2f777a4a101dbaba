// Checks that cost a comparison, and so are made in every build.
#pragma once

#include "../../core/misuse.h"
#include "calls.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// A range's length, and that of its part before some middle.
struct divided_length {
  index_t front;
  index_t whole;
};

IMPEL_ANY_SIDE
template <class Iterator>
IMPEL_HOST_DEVICE divided_length lengths_of(const char* call, Iterator first, Iterator middle,
                                            Iterator last) {
  const index_t front = detail::length_of(first, middle);
  const index_t back = detail::length_of(middle, last);
  require_that(front >= 0 && back >= 0, call,
               "the second iterator lies outside the range; pass the range's start, a position "
               "within it, and its end, in that order.");
  return {front, front + back};
}

}  // namespace detail
IMPEL_NAMESPACE_END
