// <thrust/system/detail/adl/set_operations.h>
#pragma once

#include "../../../detail/common.h"
