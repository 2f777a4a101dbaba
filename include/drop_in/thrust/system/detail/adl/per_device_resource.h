// <thrust/system/detail/adl/per_device_resource.h>
#pragma once

#include "../../../detail/common.h"
