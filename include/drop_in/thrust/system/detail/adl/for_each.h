// <thrust/system/detail/adl/for_each.h>
#pragma once

#include "../../../detail/common.h"
