// Stable partition in place.
#pragma once

#include "select.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// Moves the kept elements to `kept`, and the others onto a pile. Returns the number kept.
IMPEL_ANY_SIDE
template <class Data, class Keep, class T>
IMPEL_HOST_DEVICE index_t set_aside(const Data& data, index_t n, Keep& keep, const Data& kept,
                                    pile<T>& rejected, transfer how) {
  if constexpr (can_sift<Data> && std::is_trivially_copyable_v<T>) {
    const index_t count =
        serial::select_range(data, n, keep, true, kept, rejected.data() + rejected.size(), how);
    rejected.adopt(n - count);
    return count;
  } else {
    return serial::select_range(data, n, keep, true, kept, rejected.end(), how);
  }
}

IMPEL_ANY_SIDE
template <class Data, class Keep, class Sink>
IMPEL_HOST_DEVICE void run_partition(context& c, Data data, length n, Keep keep, Sink sink) {
  using T = view_value_t<Data>;
  const index_t count = n.get();
  const scratch<T, context> memory(c, count);
  pile<T> rejected(memory.data());
  const index_t kept = serial::set_aside(data, count, keep, data, rejected, transfer::move_within);
  serial::move_out(rejected.data(), rejected.size(), data, kept);
  sink(kept);
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
