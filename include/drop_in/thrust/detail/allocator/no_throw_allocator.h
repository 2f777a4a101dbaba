// <thrust/detail/allocator/no_throw_allocator.h>
#pragma once

#include "../common.h"
