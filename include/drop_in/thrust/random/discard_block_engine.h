// <thrust/random/discard_block_engine.h>
#pragma once

#include "../detail/common.h"

#include "../detail/hide_macros.h"

#include "../../../impel/random/discard_block_engine.h"

#include "../detail/restore_macros.h"
