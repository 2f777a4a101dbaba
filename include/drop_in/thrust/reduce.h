// <thrust/reduce.h>
#pragma once

#include "../../impel/reduce.h"
#include "detail/common.h"
