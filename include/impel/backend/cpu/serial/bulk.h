// Calls a function on each element.
#pragma once

#include "../memory/context.h"
#include "../memory/elements.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

IMPEL_ANY_SIDE
template <class In, class Function>
IMPEL_HOST_DEVICE void visit_each(In in, index_t n, Function& function) {
  for (index_t i = 0; i < n; ++i) {
    auto&& element = in[i];
    static_cast<void>(function(element));
  }
}

IMPEL_ANY_SIDE
template <class In, class Function>
IMPEL_HOST_DEVICE void run_bulk(context& c, In in, length n, Function function) {
  if (c.is_query()) return;
  serial::visit_each(in, n.get(), function);
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
