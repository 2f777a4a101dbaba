// <thrust/detail/allocator/temporary_allocator.h>
#pragma once

#include "../common.h"
