// <thrust/detail/allocator/allocator_system.h>
#pragma once

#include "../common.h"
