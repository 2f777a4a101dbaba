// <thrust/system/cuda/detail/core/agent_launcher.h>
#pragma once

#include "../../execution_policy.h"
