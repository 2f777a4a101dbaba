// <thrust/system/hip/detail/async/inclusive_scan.h>
#pragma once

#include "../../../../async/scan.h"
