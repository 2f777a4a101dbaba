// <thrust/uninitialized_fill.h>
#pragma once

#include "detail/common.h"

#include "../../impel/uninitialized_fill.h"
