// <thrust/system/cuda/detail/async/customization.h>
#pragma once

#include "../../../../future.h"
