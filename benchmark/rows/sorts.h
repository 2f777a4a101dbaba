// The sort that every peer has, the specialists too.
#pragma once

#include <thrust/sort.h>

#include "../harness/data.h"

namespace bench {

template <class T>
u64 time_sort(timer& clock, const workload& work) {
  array<T> keys(work);
  clock.measure([&] { keys.fill(draw_key<T>{work}); },
                [&] { api::sort(policy(), keys.begin(), keys.end()); });
  return keys.checksum();
}

}  // namespace bench
