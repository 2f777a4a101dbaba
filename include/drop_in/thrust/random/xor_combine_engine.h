// <thrust/random/xor_combine_engine.h>
#pragma once

#include "../detail/common.h"

#include "../detail/hide_macros.h"

#include "../../../impel/random/xor_combine_engine.h"

#include "../detail/restore_macros.h"
