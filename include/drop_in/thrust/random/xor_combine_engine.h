// <thrust/random/xor_combine_engine.h>
#pragma once

#include "../../../impel/random/xor_combine_engine.h"
#include "../detail/common.h"
