// threads_execution_policy: every algorithm, on a scheduler of your own.
#pragma once

#include "backend/threads/custom.h"
