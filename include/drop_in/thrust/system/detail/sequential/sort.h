// <thrust/system/detail/sequential/sort.h>
#pragma once

#include "../../../detail/common.h"
