#include "types.h"

namespace bench {

const bool has_floating_types = add_type<float>("float") && add_type<double>("double");

}  // namespace bench
