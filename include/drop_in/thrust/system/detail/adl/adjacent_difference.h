// <thrust/system/detail/adl/adjacent_difference.h>
#pragma once

#include "../../../detail/common.h"
