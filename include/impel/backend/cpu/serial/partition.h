// Stable partition in place.
#pragma once

#include "select.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// set_aside a register at a time. A whole batch is marked before any of it moves.
template <class T, class Keep>
void set_aside_marked(T* data, index_t n, Keep& keep, index_t& kept, raw_buffer<T>& rejected) {
  serial::mark_kept(data, n, keep, true, [&](index_t first, index_t size, const simd::mark* marks) {
    rejected.adopt(
        simd::compact<false>(data + first, marks, size, rejected.data() + rejected.size()));
    kept += simd::compact<true>(data + first, marks, size, data + kept);
  });
}

/// set_aside without a branch: each element is written to both sides, and one side grows.
template <class Data, class Keep, class T>
IMPEL_INLINE void set_aside_light(const Data& data, index_t n, Keep& keep, index_t& kept,
                                  raw_buffer<T>& rejected) {
  const Data front = data;
  T* const aside = rejected.data();
  index_t count = 0;
  index_t i = 0;
  IMPEL_TRY {
    IMPEL_HOST_UNROLL
    for (; i < n; ++i) {
      auto&& element = data[i];
      const bool keeps = detail::holds(keep.predicate, serial::decider(keep.stencil, i, element));
      T value(element);
      detail::construct(aside + (i - count), std::as_const(value));
      detail::assign(front[count], std::move(value));
      count += serial::settled(keeps);
    }
  }
  IMPEL_CATCH_ALL {
    rejected.adopt(i - (kept = count));
    IMPEL_RETHROW;
  }
  rejected.adopt(n - (kept = count));
}

/// Closes up the kept elements, counting them in `kept`, and moves the others onto an empty raw
/// buffer. Also when the predicate throws, the raw buffer just fills the gap after the kept ones.
IMPEL_ANY_SIDE
template <class Data, class Keep, class T>
IMPEL_HOST_DEVICE void set_aside(const Data& data, index_t n, Keep& keep, index_t& kept,
                                 raw_buffer<T>& rejected) {
  if constexpr (can_compact<Data, Keep>) {
    serial::set_aside_marked(data, n, keep, kept, rejected);
  } else if constexpr (can_sift<Data>) {
    serial::set_aside_light(data, n, keep, kept, rejected);
  } else {
    // A view without random access keeps one position, so writing takes a view of its own.
    const Data front = data;  // NOLINT(performance-unnecessary-copy-initialization)
    for (index_t i = 0; i < n; ++i) {
      auto&& element = data[i];
      if (detail::holds(keep.predicate, serial::decider(keep.stencil, i, element))) {
        if (kept != i) serial::hand_over<Data>(front, kept, element, true);
        ++kept;
      } else {
        serial::hand_over<Data>(rejected.end(), 0, element, true);
      }
    }
  }
}

IMPEL_ANY_SIDE
template <class Data, class Keep, class Sink>
IMPEL_HOST_DEVICE void run_partition(context& c, Data data, length n, Keep keep, Sink sink) {
  using T = view_value_t<Data>;
  const scratch<T, context> memory(c, c.length_of(n));
  if (c.is_query()) return;
  raw_buffer<T> rejected(memory.data());
  index_t kept = 0;
  IMPEL_TRY { serial::set_aside(data, n.get(), keep, kept, rejected); }
  IMPEL_CATCH_ALL {
    serial::move_out(rejected.data(), rejected.size(), data, kept);
    IMPEL_RETHROW;
  }
  serial::move_out(rejected.data(), rejected.size(), data, kept);
  sink(kept);
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
