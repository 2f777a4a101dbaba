// <thrust/system/detail/bad_alloc.h>
#pragma once

#include "../../detail/common.h"

#include "../../../../impel/system_error.h"
