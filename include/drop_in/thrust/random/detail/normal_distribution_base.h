// <thrust/random/detail/normal_distribution_base.h>
#pragma once

#include "../../random.h"
