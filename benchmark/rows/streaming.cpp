#include "streaming.h"

namespace bench {

const bool has_streaming = add_rows({
    {"for_each", time_for_each<u32>},
    {"transform", time_transform<u32>},
    {"inclusive_scan", time_inclusive_scan<u32>},
    {"copy_if", time_copy_if<u32>},
    {"stable_partition", time_stable_partition<u32>},
    {"unique", time_unique<u32>},
});

}  // namespace bench
