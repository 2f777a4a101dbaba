// <thrust/system/detail/sequential/equal.h>
#pragma once

#include "../../../detail/common.h"
