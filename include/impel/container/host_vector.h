// The vector of the host system.
#pragma once

#include "define_vector.h"

IMPEL_NAMESPACE_BEGIN

/// `host_vector<T, Allocator>`: a std::vector that copies to and from the vectors of other systems.
IMPEL_DEFINE_VECTOR(host_vector, std::allocator);

IMPEL_NAMESPACE_END
