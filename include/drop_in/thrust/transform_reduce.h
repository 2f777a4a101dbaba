// <thrust/transform_reduce.h>
#pragma once

#include "../../impel/transform_reduce.h"
#include "detail/common.h"
