// <thrust/system/detail/sequential/general_copy.h>
#pragma once

#include "../../../detail/common.h"
