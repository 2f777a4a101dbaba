// <thrust/random/detail/random_core_access.h>
#pragma once

#include "../../random.h"
