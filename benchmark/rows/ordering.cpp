#include "ordering.h"

namespace bench {

const bool has_ordering = add_rows({
    {"sort_comparator", time_sort_comparator<u32>},
    {"merge", time_merge<u32>},
    {"set_intersection", time_set_intersection<u32>},
});

}  // namespace bench
