#include "types.h"

namespace bench {

const bool has_narrow_types = add_type<std::uint8_t>("u8") && add_type<std::uint16_t>("u16");

}  // namespace bench
