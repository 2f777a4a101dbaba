// Walks a range of keys and tells where runs of equal keys start.
#pragma once

#include "elements.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// A copy of the last key lets the keys be single-pass, and keeps a small key in a register.
template <class Keys, class Key = view_value_t<Keys>>
inline constexpr bool remembers_key = std::is_copy_constructible_v<Key> &&
                                      (is_small<Key> ||
                                       !std::is_pointer_v<Keys>)&&std::is_copy_assignable_v<Key>;

/// Made from the first key. Call `is_head(i, keys[i])` for i = 1, 2, ..., n - 1. After each call
/// that key may be overwritten or moved from.
template <class Keys, class Equal, bool Remembers = remembers_key<Keys>>
class run_heads {
 public:
  IMPEL_ANY_SIDE
  template <class First>
  IMPEL_HOST_DEVICE run_heads(const Keys& /*keys*/, index_t /*n*/, Equal& equal, First&& first)
      : equal_(equal), previous_(first) {}

  IMPEL_ANY_SIDE
  template <class Key>
  IMPEL_HOST_DEVICE IMPEL_INLINE bool is_head(index_t /*i*/, Key&& key) {
    view_value_t<Keys> current(key);
    const bool head = !detail::holds(equal_, previous_, current);
    previous_ = static_cast<view_value_t<Keys>&&>(current);
    return head;
  }

 private:
  Equal& equal_;
  view_value_t<Keys> previous_;
};

/// This form copies no key: it compares each with the next while both are intact.
template <class Keys, class Equal>
class run_heads<Keys, Equal, false> {
 public:
  IMPEL_ANY_SIDE
  template <class First>
  IMPEL_HOST_DEVICE run_heads(const Keys& keys, index_t n, Equal& equal, First&& first)
      : ahead_(keys), n_(n), equal_(equal) {
    is_head(0, first);
  }

  IMPEL_ANY_SIDE
  template <class Key>
  IMPEL_HOST_DEVICE bool is_head(index_t i, Key&& key) {
    const bool head = next_is_head_;
    if (i + 1 < n_) next_is_head_ = !detail::holds(equal_, key, ahead_[i + 1]);
    return head;
  }

 private:
  Keys ahead_;
  index_t n_;
  Equal& equal_;
  bool next_is_head_ = true;
};

}  // namespace detail::serial
IMPEL_NAMESPACE_END
