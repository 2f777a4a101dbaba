// <thrust/random/uniform_real_distribution.h>
#pragma once

#include "../detail/common.h"

#include "../detail/hide_macros.h"

#include "../../../impel/random/uniform_real_distribution.h"

#include "../detail/restore_macros.h"
