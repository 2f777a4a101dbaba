// The vector of the device system.
#pragma once

#include "../memory/device_allocator.h"
#include "define_vector.h"

IMPEL_NAMESPACE_BEGIN

/// `device_vector<T, Allocator>`: a vector in device memory, used from host code. `v[i]` is a
/// device_reference, and `data()` a device_ptr. Freeing its memory waits for every stream.
IMPEL_DEFINE_VECTOR(device_vector, device_allocator);

IMPEL_NAMESPACE_END
