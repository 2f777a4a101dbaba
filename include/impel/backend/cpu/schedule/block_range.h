// A range of positions, cut into blocks.
#pragma once

#include "../../../core/traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

/// The positions [first, last), in blocks of `size`. None is negative, so a negative `first` makes
/// the first block shorter.
struct blocks {
  index_t first;
  index_t last;
  index_t size;

  index_t count() const { return last > first ? (last - first - 1) / size + 1 : 0; }
  index_t start_of(index_t block) const { return larger<index_t>(first + block * size, 0); }
  index_t size_of(index_t block) const {
    return lesser(start_of(block + 1), last) - start_of(block);
  }
};

}  // namespace detail::threads
IMPEL_NAMESPACE_END
