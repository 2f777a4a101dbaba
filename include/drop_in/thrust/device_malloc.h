// <thrust/device_malloc.h>
#pragma once

#include "../../impel/device_malloc.h"
#include "detail/common.h"
