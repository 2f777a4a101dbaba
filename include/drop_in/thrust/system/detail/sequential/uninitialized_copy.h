// <thrust/system/detail/sequential/uninitialized_copy.h>
#pragma once

#include "../../../detail/common.h"
