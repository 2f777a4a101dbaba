// <thrust/system/hip/error.h>
#pragma once

#include "../../detail/common.h"

#include "../../../../impel/system_error.h"
