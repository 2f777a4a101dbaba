// <thrust/system/detail/sequential/reduce.h>
#pragma once

#include "../../../detail/common.h"
