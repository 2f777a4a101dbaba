// <thrust/system/detail/adl/get_value.h>
#pragma once

#include "../../../detail/common.h"
