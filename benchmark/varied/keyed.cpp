#include "../rows/keyed.h"

#include "workloads.h"

namespace bench {

const bool has_varied_keyed = add_run_lengths({{"scan_by_key", time_scan_by_key<u32>},
                                               {"reduce_by_key", time_reduce_by_key<u32>}}) &&
                              add_distributions({{"sort_by_key", time_sort_by_key<u32>}}) &&
                              add_rows({{"sort_by_key:record_values", time_sort_by_key<record>},
                                        {"sort_by_key:zipped_keys", time_sort_zipped<true>},
                                        {"sort_by_key:zipped_values", time_sort_zipped<false>}});

}  // namespace bench
