// <thrust/system/detail/adl/reduce.h>
#pragma once

#include "../../../detail/common.h"
