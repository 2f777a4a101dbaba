// <thrust/uninitialized_fill.h>
#pragma once

#include "../../impel/uninitialized_fill.h"
#include "detail/common.h"
