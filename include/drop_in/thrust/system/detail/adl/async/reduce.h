// <thrust/system/detail/adl/async/reduce.h>
#pragma once

#include "../../../../async/reduce.h"
