// <thrust/system/detail/sequential/get_value.h>
#pragma once

#include "../../../detail/common.h"
