// <thrust/binary_search.h>
#pragma once

#include "detail/common.h"

#include "../../impel/binary_search.h"
