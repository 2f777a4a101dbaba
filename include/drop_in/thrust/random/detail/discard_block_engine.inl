// <thrust/random/detail/discard_block_engine.inl>
#pragma once

#include "../discard_block_engine.h"
