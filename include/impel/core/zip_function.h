// Calls a function of several arguments with the elements of a tuple.
#pragma once

#include "tuple.h"

IMPEL_NAMESPACE_BEGIN

namespace detail {

IMPEL_ANY_SIDE
template <class Function, class Tuple, std::size_t... Index>
IMPEL_HOST_DEVICE decltype(auto) spread(Function&& function, [[maybe_unused]] Tuple&& arguments,
                                        std::index_sequence<Index...> /*all*/) {
  return static_cast<Function&&>(function)(impel::get<Index>(static_cast<Tuple&&>(arguments))...);
}

}  // namespace detail

/// Lets a function of N arguments take the tuples of a zip_iterator over N ranges.
template <class Function>
class zip_function {
 public:
  zip_function() = default;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE zip_function(Function function)
      : function_(static_cast<Function&&>(function)) {}

  template <class Tuple>
  IMPEL_HOST_DEVICE decltype(auto) operator()(Tuple&& arguments) const {
    return detail::spread(function_, static_cast<Tuple&&>(arguments),
                          detail::tuples::positions_of<Tuple>{});
  }

  IMPEL_HOST_DEVICE Function& underlying_function() const { return function_; }

 private:
  mutable Function function_;
};

IMPEL_ANY_SIDE
template <class Function>
IMPEL_HOST_DEVICE zip_function<std::decay_t<Function>> make_zip_function(Function&& function) {
  return zip_function<std::decay_t<Function>>(static_cast<Function&&>(function));
}

IMPEL_NAMESPACE_END
