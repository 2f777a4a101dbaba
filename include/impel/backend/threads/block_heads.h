// Which blocks start a run of equal keys.
#pragma once

#include "blocks.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

/// Found before any block runs, since a block may overwrite the keys that its neighbour needs.
class block_heads {
 public:
  /// `first_is_head` speaks for block 0. The end of the range counts as a head.
  template <class Keys, class Equal>
  block_heads(context& c, const blocks& range, const Keys& keys, Equal& equal, bool first_is_head)
      : heads_(c, range.count() + 1) {
    bool* const heads = heads_.data();
    heads[0] = first_is_head;
    heads[range.count()] = true;
    threads::spread(c, range.count() - 1, [&](index_t first, index_t count) {
      for (index_t block = first + 1; block <= first + count; ++block) {
        const index_t start = range.start_of(block);
        heads[block] = !serial::holds(equal, keys[start - 1], keys[start]);
      }
    });
  }

  bool operator[](index_t block) const { return heads_.data()[block]; }

 private:
  buffer<bool> heads_;
};

}  // namespace detail::threads
IMPEL_NAMESPACE_END
