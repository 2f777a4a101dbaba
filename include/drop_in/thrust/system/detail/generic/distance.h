// <thrust/system/detail/generic/distance.h>
#pragma once

#include "../../../detail/common.h"
