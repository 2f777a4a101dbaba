// <thrust/system/detail/sequential/count.h>
#pragma once

#include "../../../detail/common.h"
