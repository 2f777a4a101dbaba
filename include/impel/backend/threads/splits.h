// Where the pieces of a merge start in its two inputs.
#pragma once

#include "../search_steps.h"
#include "blocks.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

/// The least length at which cheap merges and set operations wake other threads.
inline constexpr index_t worth_merging = 8192;

template <class A, class B, class Less>
bool merges_alone(const context& c, const A& a, const B& b, split<index_t> size, Less& less) {
  const index_t n = size.a + size.b;
  return c.stays_serial(n, worth_merging) &&
         !threads::compares_slowly(c, a, b, lesser(size.a, size.b), n, less);
}

/// The nearest split to `at`, with as many items, that does not go back on `previous`. Only a
/// comparator that is no strict weak order gives one that does.
inline split<index_t> not_behind(split<index_t> at, split<index_t> previous) {
  const index_t items = larger(at.a + at.b, previous.a + previous.b);
  const index_t a = lesser(larger(at.a, previous.a), items - previous.b);
  return {a, items - a};
}

/// A split for the start of each block of the output, and one for its end.
class splits {
 public:
  /// `find(diagonal)` gives one split.
  template <class Find>
  splits(context& c, const blocks& range, split<index_t> end, const Find& find)
      : splits_(c, range.count() + 1) {
    split<index_t>* const at = splits_.data();
    at[0] = {0, 0};
    at[range.count()] = end;
    threads::spread(c, range.count() - 1, [&](index_t first, index_t count) {
      for (index_t block = first + 1; block <= first + count; ++block) {
        at[block] = find(range.start_of(block));
      }
    });
    for (index_t block = 1; block < range.count(); ++block) {
      at[block] = not_behind(at[block], at[block - 1]);
    }
  }

  split<index_t> start_of(index_t block) const { return splits_.data()[block]; }

  split<index_t> size_of(index_t block) const {
    return {start_of(block + 1).a - start_of(block).a, start_of(block + 1).b - start_of(block).b};
  }

 private:
  buffer<split<index_t>> splits_;
};

}  // namespace detail::threads
IMPEL_NAMESPACE_END
