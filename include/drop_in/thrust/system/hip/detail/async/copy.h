// <thrust/system/hip/detail/async/copy.h>
#pragma once

#include "../../../../async/copy.h"
