// <thrust/detail/allocator/tagged_allocator.h>
#pragma once

#include "../common.h"
