// <thrust/random/normal_distribution.h>
#pragma once

#include "../../../impel/random/normal_distribution.h"
#include "../detail/common.h"
