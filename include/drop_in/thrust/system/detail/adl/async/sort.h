// <thrust/system/detail/adl/async/sort.h>
#pragma once

#include "../../../../async/sort.h"
