// <thrust/detail/config/compiler_fence.h>
#pragma once

#include "../config.h"
