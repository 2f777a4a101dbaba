// <thrust/system/cpp/detail/temporary_buffer.h>
#pragma once

#include "../execution_policy.h"
