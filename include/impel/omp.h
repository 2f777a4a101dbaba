// `omp::par`, whatever the host and device systems are.
#pragma once

#include "backend/threads/openmp.h"
#include "execution_policy.h"
