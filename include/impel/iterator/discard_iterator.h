// An output that throws away what it is given.
#pragma once

#include "counting_iterator.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

// Programs write discard_iterator<int>, taking the argument for a value type.
template <class System>
using discard_counter =
    counting_iterator<std::ptrdiff_t, std::conditional_t<is_policy<System>, System, use_default>>;

}  // namespace detail

/// Ignores every write. It still counts its position, so a returned end gives the output's length.
template <class System = use_default>
class discard_iterator
    : public iterator_adaptor<discard_iterator<System>, detail::discard_counter<System>,
                              detail::any_assign, use_default, use_default, detail::any_assign> {
  using adaptor = typename discard_iterator::iterator_adaptor_;

 public:
  IMPEL_HOST_DEVICE discard_iterator(std::ptrdiff_t at = 0)  // NOLINT(google-explicit-constructor)
      : adaptor(typename adaptor::base_type(at)) {}

 private:
  IMPEL_HOST_DEVICE detail::any_assign dereference() const { return {}; }

  friend class iterator_core_access;
};

template <class System = use_default>
IMPEL_HOST_DEVICE discard_iterator<System> make_discard_iterator(std::ptrdiff_t at = 0) {
  return discard_iterator<System>(at);
}

template <class System>
struct detail::view_maker<discard_iterator<System>> {
  template <side>
  static IMPEL_HOST_DEVICE discarded make(const discard_iterator<System>& /*iterator*/) {
    return {};
  }
};

IMPEL_NAMESPACE_END
