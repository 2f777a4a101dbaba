// Assigns one view to another.
#pragma once

#include "../serial/copy.h"
#include "../serial/streaming.h"
#include "blocks.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

template <class In, class Out>
void run_copy(context& c, In in, length n, Out out) {
  threads::spread(c, n.get(), [&](index_t first, index_t count) {
    if constexpr (serial::can_stream<Out, serial::element_t<In>> &&
                  !serial::copies_bytes<In, Out>) {
      if (serial::pays_to_stream(in, n.get(), out))
        return serial::stream_items(in + first, 0, count, out + first);
    }
    serial::copy_each(in + first, count, out + first);
  });
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
