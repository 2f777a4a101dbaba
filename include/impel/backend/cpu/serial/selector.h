// Decides, element by element, what a selection keeps.
#pragma once

#include "run_heads.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// Made from the first element of a range of `n`, whose fate is then `keeps_first()`. Call
/// `keeps(i, in[i])` for i = 1, 2, ..., n - 1.
template <class In, class Keep>
class selector;

/// The element that decides about `element`: its own, unless there is a `deciding` view.
IMPEL_ANY_SIDE
template <class View, class Element>
IMPEL_HOST_DEVICE IMPEL_INLINE decltype(auto) decider([[maybe_unused]] const View& deciding,
                                                      [[maybe_unused]] index_t i,
                                                      [[maybe_unused]] Element& element) {
  if constexpr (is_view<View>) {
    return deciding[i];
  } else {
    return (element);
  }
}

template <class In, class Predicate, class Stencil>
class selector<In, keep_if<Predicate, Stencil>> {
 public:
  IMPEL_ANY_SIDE
  template <class Element>
  IMPEL_HOST_DEVICE selector(const In& /*in*/, index_t /*n*/, keep_if<Predicate, Stencil>& keep,
                             Element& first, bool /*first_is_head*/)
      : predicate_(keep.predicate), stencil_(keep.stencil), keeps_first_(keeps(0, first)) {}

  IMPEL_HOST_DEVICE bool keeps_first() const { return keeps_first_; }

  IMPEL_ANY_SIDE
  template <class Element>
  IMPEL_HOST_DEVICE IMPEL_INLINE bool keeps(index_t i, Element& element) {
    return detail::holds(predicate_, serial::decider(stencil_, i, element));
  }

 private:
  Predicate& predicate_;
  Stencil stencil_;
  bool keeps_first_;
};

IMPEL_ANY_SIDE
template <class In, class Equal, class Keys>
IMPEL_HOST_DEVICE const auto& keys_of([[maybe_unused]] const In& in,
                                      [[maybe_unused]] const keep_run_heads<Equal, Keys>& keep) {
  if constexpr (is_view<Keys>) {
    return keep.keys;
  } else {
    return in;
  }
}

template <class In, class Equal, class Keys>
class selector<In, keep_run_heads<Equal, Keys>> {
 public:
  IMPEL_ANY_SIDE
  template <class Element>
  IMPEL_HOST_DEVICE selector(const In& in, index_t n, keep_run_heads<Equal, Keys>& keep,
                             Element& first, bool first_is_head)
      : keys_(keep.keys),
        heads_(serial::keys_of(in, keep), n, keep.equal, serial::decider(keys_, 0, first)),
        keeps_first_(first_is_head) {}

  IMPEL_HOST_DEVICE bool keeps_first() const { return keeps_first_; }

  IMPEL_ANY_SIDE
  template <class Element>
  IMPEL_HOST_DEVICE IMPEL_INLINE bool keeps(index_t i, Element& element) {
    return heads_.is_head(i, serial::decider(keys_, i, element));
  }

 private:
  Keys keys_;
  run_heads<std::conditional_t<is_view<Keys>, Keys, In>, Equal> heads_;
  bool keeps_first_;
};

}  // namespace detail::serial
IMPEL_NAMESPACE_END
