// <thrust/system/detail/sequential/assign_value.h>
#pragma once

#include "../../../detail/common.h"
