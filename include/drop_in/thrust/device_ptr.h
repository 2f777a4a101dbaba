// <thrust/device_ptr.h>
#pragma once

#include "../../impel/device_ptr.h"
#include "detail/common.h"
