// <thrust/system/detail/sequential/adjacent_difference.h>
#pragma once

#include "../../../detail/common.h"
