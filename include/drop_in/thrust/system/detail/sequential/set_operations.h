// <thrust/system/detail/sequential/set_operations.h>
#pragma once

#include "../../../detail/common.h"
