// <thrust/system_error.h>
#pragma once

#include "../../impel/system_error.h"
#include "detail/common.h"
