// <thrust/device_ptr.h>
#pragma once

#include "detail/common.h"

#include "../../impel/device_ptr.h"
