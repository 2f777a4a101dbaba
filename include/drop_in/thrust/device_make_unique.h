// <thrust/device_make_unique.h>
#pragma once

#include "../../impel/device_make_unique.h"
#include "detail/common.h"
