// <thrust/system/hip/detail/async/scan.h>
#pragma once

#include "../../../../async/scan.h"
