// <thrust/random/detail/linear_congruential_engine_discard.h>
#pragma once

#include "../../random.h"
