// Stable partition in place.
#pragma once

#include "select.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

IMPEL_ANY_SIDE
template <class Data, class Keep, class Sink>
IMPEL_HOST_DEVICE void run_partition(context& c, Data data, length n, Keep keep, Sink sink) {
  using T = view_value_t<Data>;
  const index_t count = n.get();
  const scratch<T, context> memory(c, count);
  pile<T> rejected(memory.data());
  index_t kept = 0;
  if constexpr (can_sift<Data> && std::is_trivially_copyable_v<T>) {
    kept = serial::select_range(data, count, keep, true, data, memory.data(), transfer::copy);
  } else {
    kept =
        serial::select_range(data, count, keep, true, data, rejected.end(), transfer::move_within);
  }
  serial::move_out(memory.data(), count - kept, data, kept);
  sink(kept);
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
