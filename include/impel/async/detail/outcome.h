// A call's result, as the part that the host knows and the parts that kernels are yet to write.
#pragma once

#include <stdexcept>

#include "../../backend/common/work.h"
#include "../../core/optional.h"
#include "../../core/pair.h"
#include "../../iterator/advance.h"
#include "../event_error.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The result in a cell. The work that writes it must be over.
template <class T>
const T& read_cell(const result_cell* cell) {
  return *static_cast<const T*>(cell->on_host);
}

/// How far an iterator is yet to move, if there is a cell.
struct cell_offset {
  result_cell* cell = nullptr;
  index_t bound = 0;

  template <class Iterator>
  Iterator applied_to(Iterator iterator) const {
    if constexpr (is_iterator<Iterator>) {
      if (cell) impel::advance(iterator, read_cell<index_t>(cell));
    }
    return iterator;
  }
};

template <class T>
struct outcome {
  /// The result, or the iterators from which `offsets` count.
  optional<T> known;
  cell_offset offsets[2];
  /// Where a value that is not known lies.
  result_cell* cell = nullptr;
  /// If that value is known to lie within [0, bound], the bound.
  optional<index_t> bound;

  T read() const {
    if (cell) return detail::read_cell<T>(cell);
    if (!known) throw event_error(event_errc::no_content);
    return moved(*known);
  }

  template <std::size_t Index>
  auto half() const {
    outcome<std::tuple_element_t<Index, T>> part;
    if (cell) {
      throw std::logic_error(
          "impel: first() and second() split a pair of positions, and this pair is a value; "
          "call get().");
    }
    if (known) part.known.emplace(impel::get<Index>(*known));
    part.offsets[0] = offsets[Index];
    return part;
  }

 private:
  template <class Value>
  Value moved(const Value& value) const {
    return offsets[0].applied_to(value);
  }

  template <class First, class Second>
  pair<First, Second> moved(const pair<First, Second>& both) const {
    return {offsets[0].applied_to(both.first), offsets[1].applied_to(both.second)};
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
