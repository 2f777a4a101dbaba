// Calls a function on each element.
#pragma once

#include "../schedule/blocks.h"
#include "../serial/bulk.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

template <class In, class Function>
void run_bulk(context& c, In in, length n, Function function) {
  if (c.is_query()) return;
  const per_thread<In> ins(c, in);
  threads::spread(c, n.get(), [&](index_t first, index_t count) {
    // A copy can live in registers, since no store to an element can change it.
    std::conditional_t<serial::is_small<Function>, Function, Function&> local = function;
    if constexpr (std::is_pointer_v<In> && serial::is_small<view_value_t<In>>) {
      if (serial::outgrow_caches<view_value_t<In>>(n.get())) {
        const In items = in + first;
        return serial::visit_fetching<64>(items, count,
                                          [&](index_t i) { static_cast<void>(local(items[i])); });
      }
    }
    serial::visit_each(ins + first, count, local);
  });
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
