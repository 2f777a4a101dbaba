// The lengths that a call on whole ranges knows, and the same call on iterators does not.
#pragma once

#include "arrays.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::checks {

/// While it lives, this thread's checks know that a range of `size` elements starts at `first`.
class given_range {
 public:
  /// For an argument that is no range.
  given_range() { innermost() = this; }

  template <class Iterator>
  given_range(const Iterator& first, index_t size) : given_range() {
    size_ = size;
    checks::each_array(first, [&](const array& memory) {
      if (memory_.step == 0) memory_ = memory;
    });
  }

  given_range(const given_range&) = delete;
  given_range& operator=(const given_range&) = delete;
  ~given_range() { innermost() = outer_; }

  /// The length of the longest range that starts where `memory` does, or -1 if none does.
  static index_t size_from(const array& memory) {
    index_t size = -1;
    for (const given_range* range = innermost(); range; range = range->outer_) {
      if (range->memory_.start == memory.start && range->memory_.step == memory.step)
        size = larger(size, range->size_);
    }
    return size;
  }

 private:
  static const given_range*& innermost() {
    static thread_local const given_range* range = nullptr;
    return range;
  }

  const given_range* outer_ = innermost();
  array memory_{};
  index_t size_ = -1;
};

}  // namespace detail::checks
IMPEL_NAMESPACE_END
