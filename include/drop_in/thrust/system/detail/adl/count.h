// <thrust/system/detail/adl/count.h>
#pragma once

#include "../../../detail/common.h"
