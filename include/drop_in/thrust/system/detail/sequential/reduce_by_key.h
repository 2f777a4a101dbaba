// <thrust/system/detail/sequential/reduce_by_key.h>
#pragma once

#include "../../../detail/common.h"
