#pragma once

#include "../../impel/binary_search.h"
#include "detail/common.h"
