// `tbb::par`, whatever the host and device systems are. Link oneTBB.
#pragma once

#include "backend/threads/tbb.h"
#include "execution_policy.h"
