// <thrust/device_malloc.h>
#pragma once

#include "detail/common.h"

#include "../../impel/device_malloc.h"
