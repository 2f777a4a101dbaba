// bulk and copy: a function of each element, and one view assigned to another.
#pragma once

#include "../memory/streaming.h"
#include "../schedule/blocks.h"
#include "../serial/elementwise.h"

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

template <class In, class Out>
inline constexpr bool copies_numbers =
    serial::copies_bytes<In, Out>&& std::is_arithmetic_v<std::remove_pointer_t<Out>>;

template <class T>
inline constexpr bool copies_numbers<repeated<T>, T*> = std::is_arithmetic_v<T>;

template <class In, class Out>
void run_copy(context& c, In in, length n, Out out) {
  if (c.is_query()) return;
  const per_thread<In> ins(c, in);
  const per_thread<Out> outs(c, out);
  if constexpr (serial::can_stream<Out, view_element_t<In>> && !serial::copies_bytes<In, Out>) {
    if (serial::pays_to_stream(in, n.get(), out)) {
      return threads::spread(c, n.get(), [&](index_t first, index_t count) {
        serial::stream_items(ins + first, 0, count, out + first);
      });
    }
  }
  const auto copy = [&](index_t first, index_t count) {
    serial::copy_each(ins + first, count, outs + first);
  };
  threads::spread(c, n.get(), copy, copies_numbers<In, Out>);
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
