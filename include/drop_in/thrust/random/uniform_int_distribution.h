// <thrust/random/uniform_int_distribution.h>
#pragma once

#include "../detail/common.h"

#include "../detail/hide_macros.h"

#include "../../../impel/random/uniform_int_distribution.h"

#include "../detail/restore_macros.h"
