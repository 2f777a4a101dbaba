// <thrust/system/detail/adl/async/scan.h>
#pragma once

#include "../../../../async/scan.h"
