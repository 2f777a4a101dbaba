#include "sorts.h"

namespace bench {

workload with_20_bit_keys() {
  workload work;
  work.key_mask = (1U << 20) - 1;
  return work;
}

const bool has_sorts = add_rows({
    {"sort", time_sort<u32>},
    {"sort_u64_20bit", time_sort<u64>, with_20_bit_keys()},
});

}  // namespace bench
