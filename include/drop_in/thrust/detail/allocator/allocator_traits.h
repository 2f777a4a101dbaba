// <thrust/detail/allocator/allocator_traits.h>
#pragma once

#include "../../../../impel/memory/allocator_traits.h"
#include "../common.h"
