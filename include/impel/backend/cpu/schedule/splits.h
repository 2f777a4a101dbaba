// Where the pieces of a merge start in its two inputs.
#pragma once

#include "../../common/search_steps.h"
#include "blocks.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

/// Whether a merge or set operation stays on this thread. To find out, it may time the first few
/// calls of `step`, each of which does the next step of the work.
template <class A, class B, class Less, class Step>
bool merges_alone(const context& c, split<index_t> size, [[maybe_unused]] const Step& step) {
  const index_t n = size.a + size.b;
  if (!c.stays_serial(n, tuning::worth_merging)) return false;
  if constexpr (is_plain_work<A, Less> && std::is_pointer_v<B>) {
    return true;
  } else {
    const index_t pairs = lesser(size.a, size.b);
    if (c.width() == 1 || c.grain() > 0 || pairs < 4) return true;
    const index_t steps =
        lesser(pairs / 2, lesser(n / tuning::timed_part + 1, tuning::most_timed_steps));
    if (c.is_query()) return false;
    const working_as first_worker(0);
    const auto sample = [&] {
      for (index_t k = 0; k < steps; ++k) step();
      return steps;
    };
    // The first try may meet a cold cache, or an interrupt.
    for (int tries = 0; tries < 2; ++tries) {
      if (!threads::compares_slowly(n, sample)) return true;
    }
    return false;
  }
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
  splits(context& c, const blocks& range) : splits_(c, range.count() + 1) {}

  /// `find(diagonal)` gives one split.
  template <class Find>
  void find_all(context& c, const blocks& range, split<index_t> end, const Find& find) {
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
