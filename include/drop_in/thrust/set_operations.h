// <thrust/set_operations.h>
#pragma once

#include "../../impel/set_operations.h"
#include "detail/common.h"
