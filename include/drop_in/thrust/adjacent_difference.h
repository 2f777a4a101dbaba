// <thrust/adjacent_difference.h>
#pragma once

#include "detail/common.h"

#include "../../impel/adjacent_difference.h"
