// <thrust/system/cuda/detail/async/inclusive_scan.h>
#pragma once

#include "../../../../async/scan.h"
