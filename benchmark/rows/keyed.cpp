#include "keyed.h"

namespace bench {

u64 time_vector_lifetime(timer& clock, const workload& work) {
  // The address escapes, or a CPU compiler would remove the whole vector.
  static const u32* volatile address = nullptr;
  clock.measure([&] {
    const thrust::device_vector<u32> items(work.n);
    address = thrust::raw_pointer_cast(items.data());
  });
  return address != nullptr ? array<u32>(work).checksum() : 0;
}

const bool has_keyed = add_rows({
    {"scan_by_key", time_scan_by_key<u32>},
    {"reduce_by_key", time_reduce_by_key<u32>},
    {"sort_by_key", time_sort_by_key<u32>},
    {"lower_bound", time_lower_bound<u32>},
    {"vector_lifetime", time_vector_lifetime},
});

}  // namespace bench
