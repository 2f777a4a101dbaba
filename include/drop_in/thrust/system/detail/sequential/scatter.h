// <thrust/system/detail/sequential/scatter.h>
#pragma once

#include "../../../detail/common.h"
