// <thrust/transform_reduce.h>
#pragma once

#include "detail/common.h"

#include "../../impel/transform_reduce.h"
