#include "reductions.h"

namespace bench {

const bool has_reductions = add_rows({
    {"reduce", time_reduce<u32>},
    {"count", time_count<u32>},
    {"transform_reduce", time_transform_reduce<u32>},
    {"max_element", time_max_element<u32>},
    {"find_early", time_find_early<u32>},
});

}  // namespace bench
