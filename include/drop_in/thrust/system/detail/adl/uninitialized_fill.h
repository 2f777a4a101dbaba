// <thrust/system/detail/adl/uninitialized_fill.h>
#pragma once

#include "../../../detail/common.h"
