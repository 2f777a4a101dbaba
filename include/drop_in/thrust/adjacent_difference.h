// <thrust/adjacent_difference.h>
#pragma once

#include "../../impel/adjacent_difference.h"
#include "detail/common.h"
