// <thrust/system/detail/sequential/trivial_copy.h>
#pragma once

#include "../../../detail/common.h"
