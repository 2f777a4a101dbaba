// <thrust/system/detail/sequential/for_each.h>
#pragma once

#include "../../../detail/common.h"
