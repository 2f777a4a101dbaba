// <thrust/set_operations.h>
#pragma once

#include "detail/common.h"

#include "../../impel/set_operations.h"
