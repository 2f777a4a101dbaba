// <thrust/system/detail/adl/sort.h>
#pragma once

#include "../../../detail/common.h"
