// <thrust/system/hip/detail/async/customization.h>
#pragma once

#include "../../../../future.h"
