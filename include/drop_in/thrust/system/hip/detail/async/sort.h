// <thrust/system/hip/detail/async/sort.h>
#pragma once

#include "../../../../async/sort.h"
