// <thrust/uninitialized_copy.h>
#pragma once

#include "detail/common.h"

#include "../../impel/uninitialized_copy.h"
