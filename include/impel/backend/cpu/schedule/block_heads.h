// Which blocks start a run of equal keys.
#pragma once

#include "blocks.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

/// Found before any block runs, since a block may overwrite the keys that its neighbour needs.
class block_heads {
 public:
  /// The end of the range counts as a head.
  template <class Keys, class Equal>
  block_heads(context& c, const blocks& range, const Keys& keys, Equal& equal)
      : heads_(c, range.count() + 1) {
    if (c.is_query()) return;
    bool* const heads = heads_.data();
    heads[0] = true;
    heads[range.count()] = true;
    threads::spread(
        c, range.count() - 1,
        [&](index_t first, index_t count) {
          for (index_t block = first + 1; block <= first + count; ++block) {
            const auto pair = keys + (range.start_of(block) - 1);
            heads[block] = !detail::holds(equal, pair[0], pair[1]);
          }
        },
        is_plain_work<decltype(keys + 0), Equal>);
  }

  bool operator[](index_t block) const { return heads_.data()[block]; }

 private:
  buffer<bool> heads_;
};

}  // namespace detail::threads
IMPEL_NAMESPACE_END
