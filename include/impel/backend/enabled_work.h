// The kinds of work that this build has.
#pragma once

#include "common/work.h"

#if IMPEL_HAS_CUDA || IMPEL_HAS_HIP
#include "gpu/call/stream_work.h"
#endif
