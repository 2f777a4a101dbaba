// <thrust/system/detail/sequential/transform_reduce.h>
#pragma once

#include "../../../detail/common.h"
