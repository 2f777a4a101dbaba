// The device vector that lives in the order of a stream.
#pragma once

#include "../memory/stream_allocator.h"
#include "define_vector.h"

IMPEL_NAMESPACE_BEGIN

/// `stream_vector<T>`: a device_vector that takes a stream or a policy as its constructors' last
/// argument, and allocates, fills, copies and frees on that stream with no wait. Element access,
/// comparisons and copies to vectors that are not on that stream wait for it first.
IMPEL_DEFINE_VECTOR(stream_vector, stream_allocator);

IMPEL_NAMESPACE_END
