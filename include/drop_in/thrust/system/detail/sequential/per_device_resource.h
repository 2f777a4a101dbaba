// <thrust/system/detail/sequential/per_device_resource.h>
#pragma once

#include "../../../detail/common.h"
