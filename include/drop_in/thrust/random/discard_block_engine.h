// <thrust/random/discard_block_engine.h>
#pragma once

#include "../../../impel/random/discard_block_engine.h"
#include "../detail/common.h"
