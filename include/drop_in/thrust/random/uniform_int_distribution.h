// <thrust/random/uniform_int_distribution.h>
#pragma once

#include "../../../impel/random/uniform_int_distribution.h"
#include "../detail/common.h"
