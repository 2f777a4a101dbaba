// threads_execution_policy: every algorithm, on a scheduler of your own.
#pragma once

#include "backend/cpu/schedule/custom.h"
#include "backend/cpu/threads.h"
