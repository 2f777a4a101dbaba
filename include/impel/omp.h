// `omp::par`, whatever the host and device systems are.
#pragma once

#include "backend/cpu/schedule/openmp.h"
#include "backend/cpu/threads.h"
#include "execution_policy.h"
