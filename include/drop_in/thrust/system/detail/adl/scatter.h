// <thrust/system/detail/adl/scatter.h>
#pragma once

#include "../../../detail/common.h"
