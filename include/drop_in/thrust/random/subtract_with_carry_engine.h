// <thrust/random/subtract_with_carry_engine.h>
#pragma once

#include "../detail/common.h"

#include "../detail/hide_macros.h"

#include "../../../impel/random/subtract_with_carry_engine.h"

#include "../detail/restore_macros.h"
