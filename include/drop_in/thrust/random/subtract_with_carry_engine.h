// <thrust/random/subtract_with_carry_engine.h>
#pragma once

#include "../../../impel/random/subtract_with_carry_engine.h"
#include "../detail/common.h"
