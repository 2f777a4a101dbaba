// <thrust/random/uniform_real_distribution.h>
#pragma once

#include "../../../impel/random/uniform_real_distribution.h"
#include "../detail/common.h"
