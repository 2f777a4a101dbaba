// <thrust/binary_search.h>
#pragma once

#include "../../impel/binary_search.h"
#include "detail/common.h"
