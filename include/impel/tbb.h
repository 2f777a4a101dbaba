// `tbb::par`, whatever the host and device systems are. Link oneTBB.
#pragma once

#include "backend/cpu/schedule/tbb.h"
#include "backend/cpu/threads.h"
#include "execution_policy.h"
