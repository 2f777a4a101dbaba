// <thrust/random/linear_congruential_engine.h>
#pragma once

#include "../../../impel/random/linear_congruential_engine.h"
#include "../detail/common.h"
