// <thrust/system/error_code.h>
#pragma once

#include "../../../impel/system_error.h"
#include "../detail/common.h"
