// <thrust/system/detail/adl/equal.h>
#pragma once

#include "../../../detail/common.h"
