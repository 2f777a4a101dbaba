#include "types.h"

namespace bench {

const bool has_wide_types = add_type<u64>("u64") && add_type<record>("record");

}  // namespace bench
