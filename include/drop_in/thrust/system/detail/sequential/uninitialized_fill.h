// <thrust/system/detail/sequential/uninitialized_fill.h>
#pragma once

#include "../../../detail/common.h"
