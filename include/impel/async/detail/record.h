// Stores what an algorithm returns under `deferring` as a future's outcome.
#pragma once

#include "open_iterator.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Value, class T>
void record(outcome<T>& result, const Value& value) {
  result.known.emplace(value);
}

template <class T, class Policy>
void record(outcome<T>& result, const pending<T, Policy>& value) {
  result.cell = value.result.cell;
  result.bound = value.result.bound;
  if (!result.cell) result.known.emplace(*value.result.known);
}

template <class Iterator>
const auto& start_of(const Iterator& position, [[maybe_unused]] cell_offset& offset) {
  if constexpr (is_open<Iterator>) {
    offset = position.offset().offset();
    return position.base();
  } else {
    return position;
  }
}

template <class Iterator, class Policy, class Openness>
void record(outcome<Iterator>& result, const open_iterator<Iterator, Policy, Openness>& position) {
  result.known.emplace(detail::start_of(position, result.offsets[0]));
}

template <class T, class First, class Second>
void record(outcome<T>& result, const pair<First, Second>& positions) {
  result.known.emplace(detail::start_of(positions.first, result.offsets[0]),
                       detail::start_of(positions.second, result.offsets[1]));
}

}  // namespace detail
IMPEL_NAMESPACE_END
