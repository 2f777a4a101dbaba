// <thrust/random/detail/urng_traits.h>
#pragma once

#include "../../random.h"
