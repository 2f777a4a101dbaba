// <thrust/allocate_unique.h>
#pragma once

#include "../../impel/allocate_unique.h"
#include "detail/common.h"
