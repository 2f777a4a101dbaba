// <thrust/system/detail/adl/async/for_each.h>
#pragma once

#include "../../../../async/for_each.h"
