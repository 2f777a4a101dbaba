// <thrust/system/cuda/detail/async/copy.h>
#pragma once

#include "../../../../async/copy.h"
