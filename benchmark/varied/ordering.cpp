#include "../rows/ordering.h"

#include "workloads.h"

namespace bench {

const bool has_varied_ordering =
    add_distributions({{"sort", time_sort<u32>},
                       {"sort_u64", time_sort<u64>},
                       {"sort_comparator", time_sort_comparator<u32>}}) &&
    add_awkward_ranges({{"sort", time_sort<u32>}, {"merge", time_merge<u32>}});

}  // namespace bench
