#include "ordering.h"

namespace bench {

workload with_20_bit_keys() {
  workload work;
  work.key_mask = (1U << 20) - 1;
  return work;
}

const bool has_ordering = add_rows({
    {"sort", time_sort<u32>},
    {"sort_u64_20bit", time_sort<u64>, with_20_bit_keys()},
    {"sort_comparator", time_sort_comparator<u32>},
    {"merge", time_merge<u32>},
    {"set_intersection", time_set_intersection<u32>},
});

}  // namespace bench
