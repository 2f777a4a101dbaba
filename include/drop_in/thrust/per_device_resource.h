// <thrust/per_device_resource.h>
#pragma once

#include "detail/common.h"

#include "detail/hide_macros.h"

#include "../../impel/per_device_resource.h"

#include "detail/restore_macros.h"
