#include "../rows/streaming.h"

#include "../rows/reductions.h"
#include "workloads.h"

namespace bench {

const bool has_varied_streaming =
    add_selectivities(
        {{"copy_if", time_copy_if<u32>}, {"stable_partition", time_stable_partition<u32>}}) &&
    add_run_lengths({{"unique", time_unique<u32>}}) &&
    add_awkward_ranges({{"reduce", time_reduce<u32>},
                        {"transform", time_transform<u32>},
                        {"inclusive_scan", time_inclusive_scan<u32>},
                        {"copy_if", time_copy_if<u32>}});

}  // namespace bench
