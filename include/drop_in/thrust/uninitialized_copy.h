// <thrust/uninitialized_copy.h>
#pragma once

#include "../../impel/uninitialized_copy.h"
#include "detail/common.h"
