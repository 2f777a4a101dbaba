// <thrust/detail/allocator/allocator_traits.h>
#pragma once

#include "../common.h"

#include "../../../../impel/memory/allocator_traits.h"
