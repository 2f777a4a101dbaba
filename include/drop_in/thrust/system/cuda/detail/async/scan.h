// <thrust/system/cuda/detail/async/scan.h>
#pragma once

#include "../../../../async/scan.h"
