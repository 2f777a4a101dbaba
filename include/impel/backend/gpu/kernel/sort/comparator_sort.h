// Chooses between the two sorts under a comparator.
#pragma once

#include "merge_sort.h"
#include "sample_sort.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Merges take the fewest instructions, but move every row in every pass, and compare each key with
/// ever new ones. So they suit narrow keys alone, under a comparator too small to hold a pointer.
template <class Key, class Values, class Less>
inline constexpr bool suits_merges = sizeof(Key) < sizeof(void*) && !is_view<Values> &&
                                     sizeof(Less) < sizeof(void*);

template <class Key, class Values, class Less,
          std::enable_if_t<is_light<Key> && is_carried<Values>, int> = 0>
void run_merge_sort(context& call, Key* keys, Values values, length count, Less less) {
  if (count.bound < 2) return;
  if constexpr (suits_merges<Key, Values, Less>) {
    gpu::merge_sort(call, keys, count, less);
  } else {
    sample_sort<Key, Values, Less>::run(call, {keys, values}, count, less);
  }
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
