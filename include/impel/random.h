#pragma once

#include "random/discard_block_engine.h"
#include "random/normal_distribution.h"
#include "random/uniform_int_distribution.h"
#include "random/xor_combine_engine.h"
