// <thrust/random/detail/xor_combine_engine_max.h>
#pragma once

#include "../../random.h"
