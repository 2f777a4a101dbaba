// <thrust/system/cuda/detail/async/transform.h>
#pragma once

#include "../../../../async/transform.h"
