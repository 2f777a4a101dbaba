// <thrust/distance.h>
#pragma once

#include "../../impel/distance.h"
#include "detail/common.h"
