// <thrust/system/hip/detail/async/transform.h>
#pragma once

#include "../../../../async/transform.h"
