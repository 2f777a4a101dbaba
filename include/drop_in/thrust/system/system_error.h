// <thrust/system/system_error.h>
#pragma once

#include "../detail/common.h"

#include "../../../impel/system_error.h"
