// <thrust/system/detail/adl/reduce_by_key.h>
#pragma once

#include "../../../detail/common.h"
