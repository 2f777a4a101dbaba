// <thrust/per_device_resource.h>
#pragma once

#include "../../impel/per_device_resource.h"
#include "detail/common.h"
