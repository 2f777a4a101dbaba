// <thrust/iterator/detail/distance_from_result.h>
#pragma once

#include "../../detail/common.h"
