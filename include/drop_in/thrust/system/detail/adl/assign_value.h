// <thrust/system/detail/adl/assign_value.h>
#pragma once

#include "../../../detail/common.h"
