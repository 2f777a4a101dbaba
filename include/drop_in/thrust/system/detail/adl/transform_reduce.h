// <thrust/system/detail/adl/transform_reduce.h>
#pragma once

#include "../../../detail/common.h"
