// <thrust/system/detail/bad_alloc.h>
#pragma once

#include "../../../../impel/system_error.h"
#include "../../detail/common.h"
