// <thrust/system/cuda/detail/async/exclusive_scan.h>
#pragma once

#include "../../../../async/scan.h"
