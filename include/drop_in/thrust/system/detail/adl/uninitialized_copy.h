// <thrust/system/detail/adl/uninitialized_copy.h>
#pragma once

#include "../../../detail/common.h"
