// <thrust/system/detail/generic/per_device_resource.h>
#pragma once

#include "../../../detail/common.h"
