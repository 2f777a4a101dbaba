// <thrust/system/error_code.h>
#pragma once

#include "../detail/common.h"

#include "../../../impel/system_error.h"
